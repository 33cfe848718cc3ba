// The exported products: what they refuse, and how they are queued. SpMV is SpMM with one column.

#include <algorithm>
#include <array>

#include "libraries/cusparse/multiply.hpp"
#include "runtime/messages.hpp"

using namespace cuweld::emulator;
using namespace cuweld::emulator::cusparse;

namespace {

struct Types {
  cudaDataType a;
  cudaDataType b;
  cudaDataType c;
  cudaDataType compute;

  bool operator==(const Types&) const = default;
};

constexpr std::array shared_types = std::to_array<Types>({
    {CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F},
    {CUDA_C_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F},
    {CUDA_C_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F},
    {CUDA_R_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F},
    {CUDA_R_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F},
    {CUDA_R_8I, CUDA_R_8I, CUDA_R_32I, CUDA_R_32I},
    {CUDA_R_8I, CUDA_R_8I, CUDA_R_32F, CUDA_R_32F},
    {CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUDA_R_32F},
    {CUDA_R_16F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F},
    {CUDA_C_16F, CUDA_C_16F, CUDA_C_16F, CUDA_C_32F},
    {CUDA_R_16BF, CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F},
    {CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F},
    {CUDA_C_16BF, CUDA_C_16BF, CUDA_C_16BF, CUDA_C_32F},
});

constexpr std::array types_of_vectors_only = std::to_array<Types>({
    {CUDA_R_32F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F},
    {CUDA_R_16F, CUDA_C_16F, CUDA_C_16F, CUDA_C_32F},
    {CUDA_R_16BF, CUDA_C_16BF, CUDA_C_16BF, CUDA_C_32F},
});

/// One call's arguments. The rest means nothing unless `status` is success.
struct Request {
  cusparseStatus_t status;
  cusparseHandle_t handle = nullptr;
  Product product{};
  const void* alpha = nullptr;
  const void* beta = nullptr;
  cudaDataType compute_type = CUDA_R_32F;
};

Request refuse(cusparseStatus_t status, const char* why) {
  say(std::string("cuSPARSE refuses a product: ") + why);
  return {status};
}

template <std::size_t size>
bool has_types_among(const Request& request, const std::array<Types, size>& table) {
  const Product& product = request.product;
  const Types types{product.a.type, product.b.type, product.c.type, request.compute_type};
  return std::find(table.begin(), table.end(), types) != table.end();
}

bool suits(cusparseOperation_t operation, cudaDataType type) {
  if (operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE) {
    return is_complex(type);
  }
  return operation == CUSPARSE_OPERATION_NON_TRANSPOSE || operation == CUSPARSE_OPERATION_TRANSPOSE;
}

// The emulator has one algorithm, but each of a GPU's is for some formats only.

bool suits(cusparseSpMVAlg_t algorithm, cusparseFormat_t format) {
  switch (algorithm) {
    case CUSPARSE_SPMV_CSR_ALG1:
    case CUSPARSE_SPMV_CSR_ALG2:
      return format != CUSPARSE_FORMAT_COO;
    case CUSPARSE_SPMV_COO_ALG1:
    case CUSPARSE_SPMV_COO_ALG2:
      return format == CUSPARSE_FORMAT_COO;
    default:
      return algorithm == CUSPARSE_SPMV_ALG_DEFAULT;
  }
}

bool suits(cusparseSpMMAlg_t algorithm, cusparseFormat_t format) {
  switch (algorithm) {
    case CUSPARSE_SPMM_CSR_ALG1:
    case CUSPARSE_SPMM_CSR_ALG2:
      return format != CUSPARSE_FORMAT_COO;
    case CUSPARSE_SPMM_CSR_ALG3:
      return format == CUSPARSE_FORMAT_CSR;
    case CUSPARSE_SPMM_COO_ALG1:
    case CUSPARSE_SPMM_COO_ALG2:
    case CUSPARSE_SPMM_COO_ALG3:
    case CUSPARSE_SPMM_COO_ALG4:
      return format == CUSPARSE_FORMAT_COO;
    default:
      return algorithm == CUSPARSE_SPMM_ALG_DEFAULT;
  }
}

template <typename Matrix>
std::pair<Index, Index> shape_of(const Matrix& matrix, cusparseOperation_t operation) {
  if (operation == CUSPARSE_OPERATION_NON_TRANSPOSE) {
    return {matrix.rows, matrix.columns};
  }
  return {matrix.columns, matrix.rows};
}

Request checked(const Request& request, bool has_supported_types) {
  const auto& [on_a, on_b, a, b, c] = request.product;
  if (!suits(on_a, a.type) || !suits(on_b, b.type)) {
    return refuse(CUSPARSE_STATUS_INVALID_VALUE,
                  "an operation is unknown, or conjugates real numbers");
  }
  const auto [a_rows, a_columns] = shape_of(a, on_a);
  const auto [b_rows, b_columns] = shape_of(b, on_b);
  if (a_rows != c.rows || a_columns != b_rows || b_columns != c.columns) {
    return refuse(CUSPARSE_STATUS_INVALID_VALUE, "the sizes of its operands do not agree");
  }
  if (a.batch != c.batch || b.batch != c.batch) {
    return refuse(CUSPARSE_STATUS_INVALID_VALUE, "the batches of its operands do not agree");
  }
  if (!has_supported_types) {
    return refuse(CUSPARSE_STATUS_NOT_SUPPORTED, "it does not have this mix of number types");
  }
  if (a.inner.type != CUSPARSE_INDEX_32I && a.inner.type != CUSPARSE_INDEX_64I) {
    return refuse(CUSPARSE_STATUS_NOT_SUPPORTED, "its indices have neither 32 bits nor 64");
  }
  return request;
}

cusparseDnMatDescr as_column(const cusparseDnVecDescr& vector) {
  return {vector.size, 1, vector.size, vector.values, vector.type, CUSPARSE_ORDER_COL};
}

Request with_vectors(cusparseHandle_t handle, cusparseOperation_t operation, const void* alpha,
                     cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void* beta,
                     cusparseDnVecDescr_t y, cudaDataType compute_type,
                     cusparseSpMVAlg_t algorithm) {
  if (any_null(handle, alpha, a, x, beta, y)) {
    return refuse(CUSPARSE_STATUS_INVALID_VALUE, "a pointer is null");
  }
  if (!suits(algorithm, a->format)) {
    return refuse(CUSPARSE_STATUS_INVALID_VALUE, "the algorithm is for another format");
  }
  const Product product{operation, CUSPARSE_OPERATION_NON_TRANSPOSE, *a, as_column(*x),
                        as_column(*y)};
  const Request request{CUSPARSE_STATUS_SUCCESS, handle, product, alpha, beta, compute_type};
  return checked(request, has_types_among(request, shared_types) ||
                              has_types_among(request, types_of_vectors_only));
}

Request with_matrices(cusparseHandle_t handle, cusparseOperation_t on_a, cusparseOperation_t on_b,
                      const void* alpha, cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b,
                      const void* beta, cusparseDnMatDescr_t c, cudaDataType compute_type,
                      cusparseSpMMAlg_t algorithm) {
  if (any_null(handle, alpha, a, b, beta, c)) {
    return refuse(CUSPARSE_STATUS_INVALID_VALUE, "a pointer is null");
  }
  if (!suits(algorithm, a->format)) {
    return refuse(CUSPARSE_STATUS_INVALID_VALUE, "the algorithm is for another format");
  }
  const Product product{on_a, on_b, *a, *b, *c};
  const Request request{CUSPARSE_STATUS_SUCCESS, handle, product, alpha, beta, compute_type};
  return checked(request, has_types_among(request, shared_types));
}

cusparseStatus_t give_buffer_size(const Request& request, size_t* bytes) {
  // The emulator needs no buffer, but programs may take an allocation of nothing for a failure.
  constexpr size_t token_size = 8;
  return request.status == CUSPARSE_STATUS_SUCCESS ? give(bytes, token_size) : request.status;
}

cusparseStatus_t queue(const char* name, const Request& request) {
  if (request.status != CUSPARSE_STATUS_SUCCESS) {
    return request.status;
  }
  const bool is_on_device = request.handle->pointer_mode == CUSPARSE_POINTER_MODE_DEVICE;
  const Scalar alpha({request.alpha, request.compute_type}, is_on_device);
  const Scalar beta({request.beta, request.compute_type}, is_on_device);
  const cudaError_t error = queue_library_work(
      request.handle->stream, name,
      [alpha, beta, product = request.product] { multiply(product, alpha, beta); });
  return error == cudaSuccess ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_EXECUTION_FAILED;
}

}  // namespace

cusparseStatus_t cusparseSpMV_bufferSize(cusparseHandle_t handle, cusparseOperation_t operation,
                                         const void* alpha, cusparseConstSpMatDescr_t a,
                                         cusparseConstDnVecDescr_t x, const void* beta,
                                         cusparseDnVecDescr_t y, cudaDataType compute_type,
                                         cusparseSpMVAlg_t algorithm, size_t* bytes) {
  return give_buffer_size(
      with_vectors(handle, operation, alpha, a, x, beta, y, compute_type, algorithm), bytes);
}

cusparseStatus_t cusparseSpMV_preprocess(cusparseHandle_t handle, cusparseOperation_t operation,
                                         const void* alpha, cusparseConstSpMatDescr_t a,
                                         cusparseConstDnVecDescr_t x, const void* beta,
                                         cusparseDnVecDescr_t y, cudaDataType compute_type,
                                         cusparseSpMVAlg_t algorithm, void* /*buffer*/) {
  return with_vectors(handle, operation, alpha, a, x, beta, y, compute_type, algorithm).status;
}

cusparseStatus_t cusparseSpMV(cusparseHandle_t handle, cusparseOperation_t operation,
                              const void* alpha, cusparseConstSpMatDescr_t a,
                              cusparseConstDnVecDescr_t x, const void* beta, cusparseDnVecDescr_t y,
                              cudaDataType compute_type, cusparseSpMVAlg_t algorithm,
                              void* /*buffer*/) {
  return queue(__func__,
               with_vectors(handle, operation, alpha, a, x, beta, y, compute_type, algorithm));
}

cusparseStatus_t cusparseSpMM_bufferSize(cusparseHandle_t handle, cusparseOperation_t on_a,
                                         cusparseOperation_t on_b, const void* alpha,
                                         cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b,
                                         const void* beta, cusparseDnMatDescr_t c,
                                         cudaDataType compute_type, cusparseSpMMAlg_t algorithm,
                                         size_t* bytes) {
  return give_buffer_size(
      with_matrices(handle, on_a, on_b, alpha, a, b, beta, c, compute_type, algorithm), bytes);
}

cusparseStatus_t cusparseSpMM_preprocess(cusparseHandle_t handle, cusparseOperation_t on_a,
                                         cusparseOperation_t on_b, const void* alpha,
                                         cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b,
                                         const void* beta, cusparseDnMatDescr_t c,
                                         cudaDataType compute_type, cusparseSpMMAlg_t algorithm,
                                         void* /*buffer*/) {
  return with_matrices(handle, on_a, on_b, alpha, a, b, beta, c, compute_type, algorithm).status;
}

cusparseStatus_t cusparseSpMM(cusparseHandle_t handle, cusparseOperation_t on_a,
                              cusparseOperation_t on_b, const void* alpha,
                              cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b,
                              const void* beta, cusparseDnMatDescr_t c, cudaDataType compute_type,
                              cusparseSpMMAlg_t algorithm, void* /*buffer*/) {
  return queue(__func__,
               with_matrices(handle, on_a, on_b, alpha, a, b, beta, c, compute_type, algorithm));
}
