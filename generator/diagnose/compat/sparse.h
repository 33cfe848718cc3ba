// cuSPARSE's removed routines, on its generic API. Each allocates the room that it works in, and
// waits for the device as it frees that.

//: CUWELD_SPARSE_STEP
#include <cuda_runtime_api.h>
#include <cusparse.h>

/* Makes a call unless an earlier one failed. */
#define CUWELD_SPARSE_STEP(status, call) \
  ((status) = (status) == CUSPARSE_STATUS_SUCCESS ? (call) : (status))

//: cuweld_sparse_room
#include <cuda_runtime_api.h>
#include <cusparse.h>

static inline cusparseStatus_t cuweld_sparse_room(void** room, size_t bytes) {
  return cudaMalloc(room, bytes) == cudaSuccess ? CUSPARSE_STATUS_SUCCESS
                                                : CUSPARSE_STATUS_ALLOC_FAILED;
}

//: cuweld_sparse_matrix
#include <cusparse.h>
#include <stdio.h>

#if CUSPARSE_VERSION >= 11000
static inline cusparseStatus_t cuweld_sparse_matrix(cusparseSpMatDescr_t* matrix, cudaDataType type,
                                                    int rows, int columns, int count,
                                                    cusparseMatDescr_t form, const void* values,
                                                    const int* row_starts, const int* column_of) {
  if (cusparseGetMatType(form) != CUSPARSE_MATRIX_TYPE_GENERAL) {
    fputs("cuSPARSE now takes only general matrices, so store both triangles\n", stderr);
    return CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED;
  }
  return cusparseCreateCsr(matrix, rows, columns, count, (void*)row_starts, (void*)column_of,
                           (void*)values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                           cusparseGetMatIndexBase(form), type);
}
#endif

//: cusparseScsrmv cusparseDcsrmv cusparseCcsrmv cusparseZcsrmv
#if CUSPARSE_VERSION >= 11000
static inline cusparseStatus_t cuweld_csrmv(cudaDataType type, cusparseHandle_t handle,
                                            cusparseOperation_t turn, int m, int n, int count,
                                            const void* alpha, cusparseMatDescr_t form,
                                            const void* values, const int* row_starts,
                                            const int* column_of, const void* x, const void* beta,
                                            void* y) {
  const int is_plain = turn == CUSPARSE_OPERATION_NON_TRANSPOSE;
  cusparseSpMatDescr_t a = NULL;
  cusparseDnVecDescr_t in = NULL, out = NULL;
  size_t bytes = 0;
  void* room = NULL;
  cusparseStatus_t status =
      cuweld_sparse_matrix(&a, type, m, n, count, form, values, row_starts, column_of);
  CUWELD_SPARSE_STEP(status, cusparseCreateDnVec(&in, is_plain ? n : m, (void*)x, type));
  CUWELD_SPARSE_STEP(status, cusparseCreateDnVec(&out, is_plain ? m : n, y, type));
  CUWELD_SPARSE_STEP(status, cusparseSpMV_bufferSize(handle, turn, alpha, a, in, beta, out, type,
                                                     CUSPARSE_SPMV_ALG_DEFAULT, &bytes));
  CUWELD_SPARSE_STEP(status, cuweld_sparse_room(&room, bytes));
  CUWELD_SPARSE_STEP(status, cusparseSpMV(handle, turn, alpha, a, in, beta, out, type,
                                          CUSPARSE_SPMV_ALG_DEFAULT, room));
  cudaFree(room);
  cusparseDestroyDnVec(out);
  cusparseDestroyDnVec(in);
  cusparseDestroySpMat(a);
  return status;
}
#define cusparseScsrmv(...) cuweld_csrmv(CUDA_R_32F, __VA_ARGS__)
#define cusparseDcsrmv(...) cuweld_csrmv(CUDA_R_64F, __VA_ARGS__)
#define cusparseCcsrmv(...) cuweld_csrmv(CUDA_C_32F, __VA_ARGS__)
#define cusparseZcsrmv(...) cuweld_csrmv(CUDA_C_64F, __VA_ARGS__)
#endif

//: cusparseScsrmm2 cusparseDcsrmm2 cusparseCcsrmm2 cusparseZcsrmm2 cuweld_csrmm2
#if CUSPARSE_VERSION >= 11000
static inline cusparseStatus_t cuweld_csrmm2(cudaDataType type, cusparseHandle_t handle,
                                             cusparseOperation_t turn_a, cusparseOperation_t turn_b,
                                             int m, int n, int k, int count, const void* alpha,
                                             cusparseMatDescr_t form, const void* values,
                                             const int* row_starts, const int* column_of,
                                             const void* b, int ldb, const void* beta, void* c,
                                             int ldc) {
  const int is_a_plain = turn_a == CUSPARSE_OPERATION_NON_TRANSPOSE;
  const int is_b_plain = turn_b == CUSPARSE_OPERATION_NON_TRANSPOSE;
  const int inner = is_a_plain ? k : m;
  cusparseSpMatDescr_t a = NULL;
  cusparseDnMatDescr_t in = NULL, out = NULL;
  size_t bytes = 0;
  void* room = NULL;
  cusparseStatus_t status =
      cuweld_sparse_matrix(&a, type, m, k, count, form, values, row_starts, column_of);
  CUWELD_SPARSE_STEP(status,
                     cusparseCreateDnMat(&in, is_b_plain ? inner : n, is_b_plain ? n : inner, ldb,
                                         (void*)b, type, CUSPARSE_ORDER_COL));
  CUWELD_SPARSE_STEP(
      status, cusparseCreateDnMat(&out, is_a_plain ? m : k, n, ldc, c, type, CUSPARSE_ORDER_COL));
  CUWELD_SPARSE_STEP(status, cusparseSpMM_bufferSize(handle, turn_a, turn_b, alpha, a, in, beta,
                                                     out, type, CUSPARSE_SPMM_ALG_DEFAULT, &bytes));
  CUWELD_SPARSE_STEP(status, cuweld_sparse_room(&room, bytes));
  CUWELD_SPARSE_STEP(status, cusparseSpMM(handle, turn_a, turn_b, alpha, a, in, beta, out, type,
                                          CUSPARSE_SPMM_ALG_DEFAULT, room));
  cudaFree(room);
  cusparseDestroyDnMat(out);
  cusparseDestroyDnMat(in);
  cusparseDestroySpMat(a);
  return status;
}
#define cusparseScsrmm2(...) cuweld_csrmm2(CUDA_R_32F, __VA_ARGS__)
#define cusparseDcsrmm2(...) cuweld_csrmm2(CUDA_R_64F, __VA_ARGS__)
#define cusparseCcsrmm2(...) cuweld_csrmm2(CUDA_C_32F, __VA_ARGS__)
#define cusparseZcsrmm2(...) cuweld_csrmm2(CUDA_C_64F, __VA_ARGS__)
#endif

//: cusparseScsrmm cusparseDcsrmm cusparseCcsrmm cusparseZcsrmm
#if CUSPARSE_VERSION >= 11000
#define cuweld_csrmm(type, handle, turn, ...) \
  cuweld_csrmm2(type, handle, turn, CUSPARSE_OPERATION_NON_TRANSPOSE, __VA_ARGS__)
#define cusparseScsrmm(...) cuweld_csrmm(CUDA_R_32F, __VA_ARGS__)
#define cusparseDcsrmm(...) cuweld_csrmm(CUDA_R_64F, __VA_ARGS__)
#define cusparseCcsrmm(...) cuweld_csrmm(CUDA_C_32F, __VA_ARGS__)
#define cusparseZcsrmm(...) cuweld_csrmm(CUDA_C_64F, __VA_ARGS__)
#endif

//: cusparseScsr2csc cusparseDcsr2csc cusparseCcsr2csc cusparseZcsr2csc
#if CUSPARSE_VERSION >= 11000
static inline cusparseStatus_t cuweld_csr2csc(cudaDataType type, cusparseHandle_t handle, int m,
                                              int n, int count, const void* values,
                                              const int* row_starts, const int* column_of,
                                              void* new_values, int* row_of, int* column_starts,
                                              cusparseAction_t action, cusparseIndexBase_t base) {
  size_t bytes = 0;
  void* room = NULL;
  cusparseStatus_t status = cusparseCsr2cscEx2_bufferSize(
      handle, m, n, count, values, row_starts, column_of, new_values, column_starts, row_of, type,
      action, base, CUSPARSE_CSR2CSC_ALG1, &bytes);
  CUWELD_SPARSE_STEP(status, cuweld_sparse_room(&room, bytes));
  CUWELD_SPARSE_STEP(status, cusparseCsr2cscEx2(handle, m, n, count, values, row_starts, column_of,
                                                new_values, column_starts, row_of, type, action,
                                                base, CUSPARSE_CSR2CSC_ALG1, room));
  cudaFree(room);
  return status;
}
#define cusparseScsr2csc(...) cuweld_csr2csc(CUDA_R_32F, __VA_ARGS__)
#define cusparseDcsr2csc(...) cuweld_csr2csc(CUDA_R_64F, __VA_ARGS__)
#define cusparseCcsr2csc(...) cuweld_csr2csc(CUDA_C_32F, __VA_ARGS__)
#define cusparseZcsr2csc(...) cuweld_csr2csc(CUDA_C_64F, __VA_ARGS__)
#endif

//: cusparseSdense2csr cusparseDdense2csr cusparseCdense2csr cusparseZdense2csr
#if CUSPARSE_VERSION >= 12000
static inline cusparseStatus_t cuweld_dense2csr(cudaDataType type, cusparseHandle_t handle, int m,
                                                int n, cusparseMatDescr_t form, const void* dense,
                                                int ld, const int* count_in_row, void* values,
                                                int* row_starts, int* column_of) {
  const cusparseDenseToSparseAlg_t way = CUSPARSE_DENSETOSPARSE_ALG_DEFAULT;
  cusparseDnMatDescr_t in = NULL;
  cusparseSpMatDescr_t out = NULL;
  size_t bytes = 0;
  void* room = NULL;
  cusparseStatus_t status = cuweld_sparse_matrix(&out, type, m, n, 0, form, NULL, row_starts, NULL);
  (void)count_in_row;
  CUWELD_SPARSE_STEP(status,
                     cusparseCreateDnMat(&in, m, n, ld, (void*)dense, type, CUSPARSE_ORDER_COL));
  CUWELD_SPARSE_STEP(status, cusparseDenseToSparse_bufferSize(handle, in, out, way, &bytes));
  CUWELD_SPARSE_STEP(status, cuweld_sparse_room(&room, bytes));
  CUWELD_SPARSE_STEP(status, cusparseDenseToSparse_analysis(handle, in, out, way, room));
  CUWELD_SPARSE_STEP(status, cusparseCsrSetPointers(out, row_starts, column_of, values));
  CUWELD_SPARSE_STEP(status, cusparseDenseToSparse_convert(handle, in, out, way, room));
  cudaFree(room);
  cusparseDestroyDnMat(in);
  cusparseDestroySpMat(out);
  return status;
}
#define cusparseSdense2csr(...) cuweld_dense2csr(CUDA_R_32F, __VA_ARGS__)
#define cusparseDdense2csr(...) cuweld_dense2csr(CUDA_R_64F, __VA_ARGS__)
#define cusparseCdense2csr(...) cuweld_dense2csr(CUDA_C_32F, __VA_ARGS__)
#define cusparseZdense2csr(...) cuweld_dense2csr(CUDA_C_64F, __VA_ARGS__)
#endif

//: cusparseScsr2dense cusparseDcsr2dense cusparseCcsr2dense cusparseZcsr2dense
#if CUSPARSE_VERSION >= 12000
static inline cusparseStatus_t cuweld_csr2dense(cudaDataType type, cusparseHandle_t handle, int m,
                                                int n, cusparseMatDescr_t form, const void* values,
                                                const int* row_starts, const int* column_of,
                                                void* dense, int ld) {
  const cusparseSparseToDenseAlg_t way = CUSPARSE_SPARSETODENSE_ALG_DEFAULT;
  cusparseSpMatDescr_t in = NULL;
  cusparseDnMatDescr_t out = NULL;
  cudaStream_t stream = NULL;
  size_t bytes = 0;
  void* room = NULL;
  int end = 0;
  cusparseStatus_t status = cusparseGetStream(handle, &stream);
  if (cudaMemcpyAsync(&end, row_starts + m, sizeof end, cudaMemcpyDefault, stream) != cudaSuccess ||
      cudaStreamSynchronize(stream) != cudaSuccess) {
    return CUSPARSE_STATUS_EXECUTION_FAILED;
  }
  const int count = end - (cusparseGetMatIndexBase(form) == CUSPARSE_INDEX_BASE_ONE);
  CUWELD_SPARSE_STEP(
      status, cuweld_sparse_matrix(&in, type, m, n, count, form, values, row_starts, column_of));
  CUWELD_SPARSE_STEP(status, cusparseCreateDnMat(&out, m, n, ld, dense, type, CUSPARSE_ORDER_COL));
  CUWELD_SPARSE_STEP(status, cusparseSparseToDense_bufferSize(handle, in, out, way, &bytes));
  CUWELD_SPARSE_STEP(status, cuweld_sparse_room(&room, bytes));
  CUWELD_SPARSE_STEP(status, cusparseSparseToDense(handle, in, out, way, room));
  cudaFree(room);
  cusparseDestroyDnMat(out);
  cusparseDestroySpMat(in);
  return status;
}
#define cusparseScsr2dense(...) cuweld_csr2dense(CUDA_R_32F, __VA_ARGS__)
#define cusparseDcsr2dense(...) cuweld_csr2dense(CUDA_R_64F, __VA_ARGS__)
#define cusparseCcsr2dense(...) cuweld_csr2dense(CUDA_C_32F, __VA_ARGS__)
#define cusparseZcsr2dense(...) cuweld_csr2dense(CUDA_C_64F, __VA_ARGS__)
#endif
