#pragma once

#include <cstdint>
#include <optional>

#include "cuweld/cublas_types.h"
#include "driver_types.h"

namespace cuweld::emulator::cublas {

struct TransferShape {
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t element_bytes;
};

// These copy between the host and the device. Without a stream, they wait for the copy.
cublasStatus_t transfer_matrix(const TransferShape& shape, const void* from, std::int64_t ld_from,
                               void* to, std::int64_t ld_to, cudaMemcpyKind direction,
                               std::optional<cudaStream_t> stream);
cublasStatus_t transfer_vector(std::int64_t n, std::int64_t element_bytes, const void* from,
                               std::int64_t from_step, void* to, std::int64_t to_step,
                               cudaMemcpyKind direction, std::optional<cudaStream_t> stream);

}  // namespace cuweld::emulator::cublas
