#include "libraries/cusparse/descriptors.hpp"

using namespace cuweld::emulator::cusparse;

namespace {

// Programs may create a descriptor with null values, and set those later.
// Handle and Void are const or not, as the function that the program called is.

template <typename Handle>
cusparseStatus_t create_vector(Handle* handle, const cusparseDnVecDescr& vector) {
  if (vector.size < 0) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  return create(handle, vector);
}

template <typename Void>
cusparseStatus_t get_vector(cusparseConstDnVecDescr_t vector, int64_t* size, Void** values,
                            cudaDataType* type) {
  if (any_null(vector, size, values, type)) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  *size = vector->size;
  *values = vector->values;
  *type = vector->type;
  return CUSPARSE_STATUS_SUCCESS;
}

template <typename Handle>
cusparseStatus_t create_matrix(Handle* handle, const cusparseDnMatDescr& matrix) {
  const bool has_order = matrix.order == CUSPARSE_ORDER_COL || matrix.order == CUSPARSE_ORDER_ROW;
  const bool has_shape =
      matrix.rows >= 0 && matrix.columns >= 0 && matrix.leading >= matrix.run_length();
  return has_order && has_shape ? create(handle, matrix) : CUSPARSE_STATUS_INVALID_VALUE;
}

template <typename Void>
cusparseStatus_t get_matrix(cusparseConstDnMatDescr_t matrix, int64_t* rows, int64_t* columns,
                            int64_t* leading, Void** values, cudaDataType* type,
                            cusparseOrder_t* order) {
  if (any_null(matrix, rows, columns, leading, values, type, order)) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  *rows = matrix->rows;
  *columns = matrix->columns;
  *leading = matrix->leading;
  *values = matrix->values;
  *type = matrix->type;
  *order = matrix->order;
  return CUSPARSE_STATUS_SUCCESS;
}

}  // namespace

cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t* vector, int64_t size, void* values,
                                     cudaDataType type) {
  return create_vector(vector, {size, values, type});
}

cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t vector, int64_t* size, void** values,
                                  cudaDataType* type) {
  return get_vector(vector, size, values, type);
}

cusparseStatus_t cusparseDnVecGetValues(cusparseDnVecDescr_t vector, void** values) {
  return get(vector, &cusparseDnVecDescr::values, values);
}

cusparseStatus_t cusparseCreateConstDnVec(cusparseConstDnVecDescr_t* vector, int64_t size,
                                          const void* values, cudaDataType type) {
  return create_vector(vector, {size, writable(values), type});
}

cusparseStatus_t cusparseConstDnVecGet(cusparseConstDnVecDescr_t vector, int64_t* size,
                                       const void** values, cudaDataType* type) {
  return get_vector(vector, size, values, type);
}

cusparseStatus_t cusparseConstDnVecGetValues(cusparseConstDnVecDescr_t vector,
                                             const void** values) {
  return get(vector, &cusparseDnVecDescr::values, values);
}

cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t vector, void* values) {
  return set(vector, &cusparseDnVecDescr::values, values);
}

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector) { return destroy(vector); }

cusparseStatus_t cusparseCreateDnMat(cusparseDnMatDescr_t* matrix, int64_t rows, int64_t columns,
                                     int64_t ld, void* values, cudaDataType type,
                                     cusparseOrder_t order) {
  return create_matrix(matrix, {rows, columns, ld, values, type, order});
}

cusparseStatus_t cusparseDnMatGet(cusparseDnMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                  int64_t* ld, void** values, cudaDataType* type,
                                  cusparseOrder_t* order) {
  return get_matrix(matrix, rows, columns, ld, values, type, order);
}

cusparseStatus_t cusparseDnMatGetValues(cusparseDnMatDescr_t matrix, void** values) {
  return get(matrix, &cusparseDnMatDescr::values, values);
}

cusparseStatus_t cusparseCreateConstDnMat(cusparseConstDnMatDescr_t* matrix, int64_t rows,
                                          int64_t columns, int64_t ld, const void* values,
                                          cudaDataType type, cusparseOrder_t order) {
  return create_matrix(matrix, {rows, columns, ld, writable(values), type, order});
}

cusparseStatus_t cusparseConstDnMatGet(cusparseConstDnMatDescr_t matrix, int64_t* rows,
                                       int64_t* columns, int64_t* ld, const void** values,
                                       cudaDataType* type, cusparseOrder_t* order) {
  return get_matrix(matrix, rows, columns, ld, values, type, order);
}

cusparseStatus_t cusparseConstDnMatGetValues(cusparseConstDnMatDescr_t matrix,
                                             const void** values) {
  return get(matrix, &cusparseDnMatDescr::values, values);
}

cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t matrix, void* values) {
  return set(matrix, &cusparseDnMatDescr::values, values);
}

cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t matrix) { return destroy(matrix); }

cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int batch,
                                              int64_t stride) {
  if (matrix == nullptr || !is_batch(batch, stride, matrix->leading * matrix->run_count())) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  matrix->batch = batch;
  matrix->stride = stride;
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int* batch,
                                              int64_t* stride) {
  if (any_null(matrix, batch, stride)) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  *batch = matrix->batch;
  *stride = matrix->stride;
  return CUSPARSE_STATUS_SUCCESS;
}
