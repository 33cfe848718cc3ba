#include <algorithm>

#include "libraries/cusparse/descriptors.hpp"

using namespace cuweld::emulator::cusparse;

namespace {

// Handle and Void are const or not, as the function that the program called is.

template <typename Handle>
cusparseStatus_t create_sparse(Handle* handle, const cusparseSpMatDescr& matrix) {
  const bool has_shape = matrix.rows >= 0 && matrix.columns >= 0 && matrix.count >= 0 &&
                         static_cast<double>(matrix.count) <=
                             static_cast<double>(matrix.rows) * static_cast<double>(matrix.columns);
  const bool has_base =
      matrix.base == CUSPARSE_INDEX_BASE_ZERO || matrix.base == CUSPARSE_INDEX_BASE_ONE;
  const bool fits_indices = matrix.inner.type == CUSPARSE_INDEX_64I ||
                            std::max({matrix.rows, matrix.columns, matrix.count}) <=
                                INT32_MAX - static_cast<int64_t>(matrix.base);
  if (!has_shape || !has_base || !fits_indices) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  if (matrix.outer.type != matrix.inner.type) {
    return CUSPARSE_STATUS_NOT_SUPPORTED;
  }
  return create(handle, matrix);
}

template <typename Void>
cusparseStatus_t get_sparse(cusparseConstSpMatDescr_t matrix, cusparseFormat_t format,
                            int64_t* rows, int64_t* columns, int64_t* count, Void** outer,
                            Void** inner, Void** values, cusparseIndexType_t* outer_type,
                            cusparseIndexType_t* inner_type, cusparseIndexBase_t* base,
                            cudaDataType* type) {
  if (any_null(matrix, rows, columns, count, outer, inner, values, outer_type, inner_type, base,
               type) ||
      matrix->format != format) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  *rows = matrix->rows;
  *columns = matrix->columns;
  *count = matrix->count;
  *outer = matrix->outer.start;
  *inner = matrix->inner.start;
  *values = matrix->values;
  *outer_type = matrix->outer.type;
  *inner_type = matrix->inner.type;
  *base = matrix->base;
  *type = matrix->type;
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t set_pointers(cusparseSpMatDescr_t matrix, cusparseFormat_t format, void* outer,
                              void* inner, void* values) {
  if (matrix == nullptr || matrix->format != format) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  matrix->outer.start = outer;
  matrix->inner.start = inner;
  matrix->values = values;
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t set_batch(cusparseSpMatDescr_t matrix, int batch, int64_t outer_stride,
                           int64_t stride) {
  if (!is_batch(batch, stride, matrix->count)) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  matrix->batch = batch;
  matrix->outer_stride = outer_stride;
  matrix->stride = stride;
  return CUSPARSE_STATUS_SUCCESS;
}

}  // namespace

cusparseStatus_t cusparseCreateCsr(cusparseSpMatDescr_t* matrix, int64_t rows, int64_t columns,
                                   int64_t count, void* offsets, void* indices, void* values,
                                   cusparseIndexType_t offset_type, cusparseIndexType_t index_type,
                                   cusparseIndexBase_t base, cudaDataType type) {
  return create_sparse(matrix, {CUSPARSE_FORMAT_CSR,
                                rows,
                                columns,
                                count,
                                {offsets, offset_type},
                                {indices, index_type},
                                values,
                                base,
                                type});
}

cusparseStatus_t cusparseCsrGet(cusparseSpMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                int64_t* count, void** offsets, void** indices, void** values,
                                cusparseIndexType_t* offset_type, cusparseIndexType_t* index_type,
                                cusparseIndexBase_t* base, cudaDataType* type) {
  return get_sparse(matrix, CUSPARSE_FORMAT_CSR, rows, columns, count, offsets, indices, values,
                    offset_type, index_type, base, type);
}

cusparseStatus_t cusparseCreateCsc(cusparseSpMatDescr_t* matrix, int64_t rows, int64_t columns,
                                   int64_t count, void* offsets, void* indices, void* values,
                                   cusparseIndexType_t offset_type, cusparseIndexType_t index_type,
                                   cusparseIndexBase_t base, cudaDataType type) {
  return create_sparse(matrix, {CUSPARSE_FORMAT_CSC,
                                rows,
                                columns,
                                count,
                                {offsets, offset_type},
                                {indices, index_type},
                                values,
                                base,
                                type});
}

cusparseStatus_t cusparseCscGet(cusparseSpMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                int64_t* count, void** offsets, void** indices, void** values,
                                cusparseIndexType_t* offset_type, cusparseIndexType_t* index_type,
                                cusparseIndexBase_t* base, cudaDataType* type) {
  return get_sparse(matrix, CUSPARSE_FORMAT_CSC, rows, columns, count, offsets, indices, values,
                    offset_type, index_type, base, type);
}

cusparseStatus_t cusparseCreateCoo(cusparseSpMatDescr_t* matrix, int64_t rows, int64_t columns,
                                   int64_t count, void* row_indices, void* column_indices,
                                   void* values, cusparseIndexType_t index_type,
                                   cusparseIndexBase_t base, cudaDataType type) {
  return create_sparse(matrix, {CUSPARSE_FORMAT_COO,
                                rows,
                                columns,
                                count,
                                {row_indices, index_type},
                                {column_indices, index_type},
                                values,
                                base,
                                type});
}

cusparseStatus_t cusparseCooGet(cusparseSpMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                int64_t* count, void** row_indices, void** column_indices,
                                void** values, cusparseIndexType_t* index_type,
                                cusparseIndexBase_t* base, cudaDataType* type) {
  return get_sparse(matrix, CUSPARSE_FORMAT_COO, rows, columns, count, row_indices, column_indices,
                    values, index_type, index_type, base, type);
}

cusparseStatus_t cusparseSpMatGetValues(cusparseSpMatDescr_t matrix, void** values) {
  return get(matrix, &cusparseSpMatDescr::values, values);
}

cusparseStatus_t cusparseCreateConstCsr(cusparseConstSpMatDescr_t* matrix, int64_t rows,
                                        int64_t columns, int64_t count, const void* offsets,
                                        const void* indices, const void* values,
                                        cusparseIndexType_t offset_type,
                                        cusparseIndexType_t index_type, cusparseIndexBase_t base,
                                        cudaDataType type) {
  return create_sparse(matrix, {CUSPARSE_FORMAT_CSR,
                                rows,
                                columns,
                                count,
                                {writable(offsets), offset_type},
                                {writable(indices), index_type},
                                writable(values),
                                base,
                                type});
}

cusparseStatus_t cusparseConstCsrGet(cusparseConstSpMatDescr_t matrix, int64_t* rows,
                                     int64_t* columns, int64_t* count, const void** offsets,
                                     const void** indices, const void** values,
                                     cusparseIndexType_t* offset_type,
                                     cusparseIndexType_t* index_type, cusparseIndexBase_t* base,
                                     cudaDataType* type) {
  return get_sparse(matrix, CUSPARSE_FORMAT_CSR, rows, columns, count, offsets, indices, values,
                    offset_type, index_type, base, type);
}

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices,
                                        void* values) {
  return set_pointers(matrix, CUSPARSE_FORMAT_CSR, offsets, indices, values);
}

cusparseStatus_t cusparseCreateConstCsc(cusparseConstSpMatDescr_t* matrix, int64_t rows,
                                        int64_t columns, int64_t count, const void* offsets,
                                        const void* indices, const void* values,
                                        cusparseIndexType_t offset_type,
                                        cusparseIndexType_t index_type, cusparseIndexBase_t base,
                                        cudaDataType type) {
  return create_sparse(matrix, {CUSPARSE_FORMAT_CSC,
                                rows,
                                columns,
                                count,
                                {writable(offsets), offset_type},
                                {writable(indices), index_type},
                                writable(values),
                                base,
                                type});
}

cusparseStatus_t cusparseConstCscGet(cusparseConstSpMatDescr_t matrix, int64_t* rows,
                                     int64_t* columns, int64_t* count, const void** offsets,
                                     const void** indices, const void** values,
                                     cusparseIndexType_t* offset_type,
                                     cusparseIndexType_t* index_type, cusparseIndexBase_t* base,
                                     cudaDataType* type) {
  return get_sparse(matrix, CUSPARSE_FORMAT_CSC, rows, columns, count, offsets, indices, values,
                    offset_type, index_type, base, type);
}

cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices,
                                        void* values) {
  return set_pointers(matrix, CUSPARSE_FORMAT_CSC, offsets, indices, values);
}

cusparseStatus_t cusparseCreateConstCoo(cusparseConstSpMatDescr_t* matrix, int64_t rows,
                                        int64_t columns, int64_t count, const void* row_indices,
                                        const void* column_indices, const void* values,
                                        cusparseIndexType_t index_type, cusparseIndexBase_t base,
                                        cudaDataType type) {
  return create_sparse(matrix, {CUSPARSE_FORMAT_COO,
                                rows,
                                columns,
                                count,
                                {writable(row_indices), index_type},
                                {writable(column_indices), index_type},
                                writable(values),
                                base,
                                type});
}

cusparseStatus_t cusparseConstCooGet(cusparseConstSpMatDescr_t matrix, int64_t* rows,
                                     int64_t* columns, int64_t* count, const void** row_indices,
                                     const void** column_indices, const void** values,
                                     cusparseIndexType_t* index_type, cusparseIndexBase_t* base,
                                     cudaDataType* type) {
  return get_sparse(matrix, CUSPARSE_FORMAT_COO, rows, columns, count, row_indices, column_indices,
                    values, index_type, index_type, base, type);
}

cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void* row_indices,
                                        void* column_indices, void* values) {
  return set_pointers(matrix, CUSPARSE_FORMAT_COO, row_indices, column_indices, values);
}

cusparseStatus_t cusparseConstSpMatGetValues(cusparseConstSpMatDescr_t matrix,
                                             const void** values) {
  return get(matrix, &cusparseSpMatDescr::values, values);
}

cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t matrix, void* values) {
  return set(matrix, &cusparseSpMatDescr::values, values);
}

cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix) { return destroy(matrix); }

cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix,
                                        cusparseFormat_t* format) {
  return get(matrix, &cusparseSpMatDescr::format, format);
}

cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix,
                                           cusparseIndexBase_t* base) {
  return get(matrix, &cusparseSpMatDescr::base, base);
}

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t* rows,
                                      int64_t* columns, int64_t* count) {
  if (any_null(matrix, rows, columns, count)) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  *rows = matrix->rows;
  *columns = matrix->columns;
  *count = matrix->count;
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int* batch) {
  return get(matrix, &cusparseSpMatDescr::batch, batch);
}

cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int batch,
                                            int64_t offsets_stride, int64_t stride) {
  if (matrix == nullptr || matrix->format == CUSPARSE_FORMAT_COO) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  const int64_t lines = matrix->format == CUSPARSE_FORMAT_CSR ? matrix->rows : matrix->columns;
  if (!is_batch(batch, offsets_stride, lines + 1)) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  return set_batch(matrix, batch, offsets_stride, stride);
}

cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int batch,
                                            int64_t stride) {
  if (matrix == nullptr || matrix->format != CUSPARSE_FORMAT_COO) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  return set_batch(matrix, batch, stride, stride);
}

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t* description) {
  return create(description, cusparseMatDescr());
}

cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t description) {
  return destroy(description);
}

cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t description, cusparseMatrixType_t type) {
  return set_option(description, &cusparseMatDescr::type, type, CUSPARSE_MATRIX_TYPE_TRIANGULAR);
}

cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t description,
                                        cusparseFillMode_t fill_mode) {
  return set_option(description, &cusparseMatDescr::fill_mode, fill_mode, CUSPARSE_FILL_MODE_UPPER);
}

cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t description,
                                        cusparseDiagType_t diagonal) {
  return set_option(description, &cusparseMatDescr::diagonal, diagonal, CUSPARSE_DIAG_TYPE_UNIT);
}

cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t description, cusparseIndexBase_t base) {
  return set_option(description, &cusparseMatDescr::base, base, CUSPARSE_INDEX_BASE_ONE);
}

cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t description) {
  return description->type;
}

cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t description) {
  return description->fill_mode;
}

cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t description) {
  return description->diagonal;
}

cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t description) {
  return description->base;
}
