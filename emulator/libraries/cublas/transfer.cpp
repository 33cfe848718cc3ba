#include "libraries/cublas/transfer.hpp"

#include "cuda_runtime_api.h"

namespace cuweld::emulator::cublas {

cublasStatus_t transfer_matrix(const TransferShape& shape, const void* from, std::int64_t ld_from,
                               void* to, std::int64_t ld_to, cudaMemcpyKind direction,
                               std::optional<cudaStream_t> stream) {
  auto [rows, columns, bytes] = shape;
  if (rows < 0 || columns < 0 || bytes <= 0 || ld_from <= 0 || ld_to <= 0) {
    return CUBLAS_STATUS_INVALID_VALUE;
  }
  if (rows == 0 || columns == 0) {
    return CUBLAS_STATUS_SUCCESS;
  }
  // Columns that touch are copied as one.
  if (ld_from == rows && ld_to == rows) {
    rows *= columns;
    columns = 1;
    ld_from = rows;
    ld_to = rows;
  }
  const cudaError_t error = stream ? cudaMemcpy2DAsync(to, ld_to * bytes, from, ld_from * bytes,
                                                       rows * bytes, columns, direction, *stream)
                                   : cudaMemcpy2D(to, ld_to * bytes, from, ld_from * bytes,
                                                  rows * bytes, columns, direction);
  return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

cublasStatus_t transfer_vector(std::int64_t n, std::int64_t element_bytes, const void* from,
                               std::int64_t from_step, void* to, std::int64_t to_step,
                               cudaMemcpyKind direction, std::optional<cudaStream_t> stream) {
  // cuBLAS does not check a vector's length, and so it is the copy that fails.
  if (n < 0) {
    return CUBLAS_STATUS_MAPPING_ERROR;
  }
  return transfer_matrix({1, n, element_bytes}, from, from_step, to, to_step, direction, stream);
}

}  // namespace cuweld::emulator::cublas
