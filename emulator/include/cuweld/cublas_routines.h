/* The routines of cuBLAS, which cublas_api.h includes. Part of the cuweld emulator.
 *
 * Each group is written once, and CUWELD_BLAS_ROUTINES repeats it for the types that it has:
 *   P, T, Real   the letter in the name, its number type, and that type's real part
 *   Int, W       int and nothing, or int64_t and _64
 * So LEVEL_1(C, cuComplex, float, int64_t, _64) declares cublasCaxpy_v2_64 among others. */
#ifndef CUWELD_CUBLAS_ROUTINES_H
#define CUWELD_CUBLAS_ROUTINES_H

/* Copies between the host and the device. */
#define CUWELD_BLAS_DECLARE_TRANSFERS(Int, W)                                                   \
  cublasStatus_t cublasSetVector##W(Int n, Int element_bytes, const void* from, Int from_step,  \
                                    void* to, Int to_step);                                     \
  cublasStatus_t cublasSetMatrix##W(Int rows, Int columns, Int element_bytes, const void* from, \
                                    Int ld_from, void* to, Int ld_to);                          \
  cublasStatus_t cublasSetVectorAsync##W(Int n, Int element_bytes, const void* from,            \
                                         Int from_step, void* to, Int to_step,                  \
                                         cudaStream_t stream);                                  \
  cublasStatus_t cublasSetMatrixAsync##W(Int rows, Int columns, Int element_bytes,              \
                                         const void* from, Int ld_from, void* to, Int ld_to,    \
                                         cudaStream_t stream);                                  \
  cublasStatus_t cublasGetVector##W(Int n, Int element_bytes, const void* from, Int from_step,  \
                                    void* to, Int to_step);                                     \
  cublasStatus_t cublasGetMatrix##W(Int rows, Int columns, Int element_bytes, const void* from, \
                                    Int ld_from, void* to, Int ld_to);                          \
  cublasStatus_t cublasGetVectorAsync##W(Int n, Int element_bytes, const void* from,            \
                                         Int from_step, void* to, Int to_step,                  \
                                         cudaStream_t stream);                                  \
  cublasStatus_t cublasGetMatrixAsync##W(Int rows, Int columns, Int element_bytes,              \
                                         const void* from, Int ld_from, void* to, Int ld_to,    \
                                         cudaStream_t stream);

/* These have letters of their own: Isamax and Sasum, but Icamax and Scasum. */
#define CUWELD_BLAS_DECLARE_REDUCTIONS(P, p, T, Real, Int, W)                               \
  cublasStatus_t cublasI##p##amax_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx, \
                                        Int* result);                                       \
  cublasStatus_t cublasI##p##amin_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx, \
                                        Int* result);                                       \
  cublasStatus_t cublas##P##asum_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,  \
                                       Real* result);                                       \
  cublasStatus_t cublas##P##nrm2_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,  \
                                       Real* result);

#define CUWELD_BLAS_DECLARE_LEVEL_1(P, T, Real, Int, W)                                          \
  cublasStatus_t cublas##P##axpy_v2##W(cublasHandle_t handle, Int n, const T* alpha, const T* x, \
                                       Int incx, T* y, Int incy);                                \
  cublasStatus_t cublas##P##scal_v2##W(cublasHandle_t handle, Int n, const T* alpha, T* x,       \
                                       Int incx);                                                \
  cublasStatus_t cublas##P##copy_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx, T* y, \
                                       Int incy);                                                \
  cublasStatus_t cublas##P##swap_v2##W(cublasHandle_t handle, Int n, T* x, Int incx, T* y,       \
                                       Int incy);                                                \
  cublasStatus_t cublas##P##rot_v2##W(cublasHandle_t handle, Int n, T* x, Int incx, T* y,        \
                                      Int incy, const Real* c, const T* s);

#define CUWELD_BLAS_DECLARE_LEVEL_2(P, T, Int, W)                                                  \
  cublasStatus_t cublas##P##gemv_v2##W(cublasHandle_t handle, cublasOperation_t trans, Int m,      \
                                       Int n, const T* alpha, const T* a, Int lda, const T* x,     \
                                       Int incx, const T* beta, T* y, Int incy);                   \
  cublasStatus_t cublas##P##gbmv_v2##W(cublasHandle_t handle, cublasOperation_t trans, Int m,      \
                                       Int n, Int kl, Int ku, const T* alpha, const T* a, Int lda, \
                                       const T* x, Int incx, const T* beta, T* y, Int incy);       \
  cublasStatus_t cublas##P##symv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* a, Int lda, const T* x, Int incx,  \
                                       const T* beta, T* y, Int incy);                             \
  cublasStatus_t cublas##P##trmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       const T* a, Int lda, T* x, Int incx);                       \
  cublasStatus_t cublas##P##tbmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       Int k, const T* a, Int lda, T* x, Int incx);                \
  cublasStatus_t cublas##P##tpmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       const T* a, T* x, Int incx);                                \
  cublasStatus_t cublas##P##trsv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       const T* a, Int lda, T* x, Int incx);                       \
  cublasStatus_t cublas##P##tbsv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       Int k, const T* a, Int lda, T* x, Int incx);                \
  cublasStatus_t cublas##P##tpsv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       const T* a, T* x, Int incx);                                \
  cublasStatus_t cublas##P##syr_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,         \
                                      const T* alpha, const T* x, Int incx, T* a, Int lda);        \
  cublasStatus_t cublas##P##syr2_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* x, Int incx, const T* y, Int incy, \
                                       T* a, Int lda);

#define CUWELD_BLAS_DECLARE_GEMV_BATCHES(P, T, Factor, Out, Int, W)                      \
  cublasStatus_t cublas##P##gemvBatched##W(                                              \
      cublasHandle_t handle, cublasOperation_t trans, Int m, Int n, const Factor* alpha, \
      const T* const a[], Int lda, const T* const x[], Int incx, const Factor* beta,     \
      Out* const y[], Int incy, Int batch);                                              \
  cublasStatus_t cublas##P##gemvStridedBatched##W(                                       \
      cublasHandle_t handle, cublasOperation_t trans, Int m, Int n, const Factor* alpha, \
      const T* a, Int lda, long long stride_a, const T* x, Int incx, long long stride_x, \
      const Factor* beta, Out* y, Int incy, long long stride_y, Int batch);

/* V2 is _v2, or nothing for half. */
#define CUWELD_BLAS_DECLARE_GEMM(P, V2, T, Int, W)                                                \
  cublasStatus_t cublas##P##gemm##V2##W(cublasHandle_t handle, cublasOperation_t transa,          \
                                        cublasOperation_t transb, Int m, Int n, Int k,            \
                                        const T* alpha, const T* a, Int lda, const T* b, Int ldb, \
                                        const T* beta, T* c, Int ldc);                            \
  cublasStatus_t cublas##P##gemmBatched##W(                                                       \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,    \
      Int k, const T* alpha, const T* const a[], Int lda, const T* const b[], Int ldb,            \
      const T* beta, T* const c[], Int ldc, Int batch);                                           \
  cublasStatus_t cublas##P##gemmStridedBatched##W(                                                \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,    \
      Int k, const T* alpha, const T* a, Int lda, long long stride_a, const T* b, Int ldb,        \
      long long stride_b, const T* beta, T* c, Int ldc, long long stride_c, Int batch);

/* The rest of level 3, with what cuBLAS adds to it. */
#define CUWELD_BLAS_DECLARE_LEVEL_3(P, T, Int, W)                                                \
  cublasStatus_t cublas##P##symm_v2##W(                                                          \
      cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, Int m, Int n,         \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const T* beta, T* c, Int ldc);   \
  cublasStatus_t cublas##P##syrk_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,             \
                                       cublasOperation_t trans, Int n, Int k, const T* alpha,    \
                                       const T* a, Int lda, const T* beta, T* c, Int ldc);       \
  cublasStatus_t cublas##P##syrkx##W(                                                            \
      cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,       \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const T* beta, T* c, Int ldc);   \
  cublasStatus_t cublas##P##syr2k_v2##W(                                                         \
      cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,       \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const T* beta, T* c, Int ldc);   \
  cublasStatus_t cublas##P##trmm_v2##W(cublasHandle_t handle, cublasSideMode_t side,             \
                                       cublasFillMode_t uplo, cublasOperation_t trans,           \
                                       cublasDiagType_t diag, Int m, Int n, const T* alpha,      \
                                       const T* a, Int lda, const T* b, Int ldb, T* c, Int ldc); \
  cublasStatus_t cublas##P##trsm_v2##W(cublasHandle_t handle, cublasSideMode_t side,             \
                                       cublasFillMode_t uplo, cublasOperation_t trans,           \
                                       cublasDiagType_t diag, Int m, Int n, const T* alpha,      \
                                       const T* a, Int lda, T* b, Int ldb);                      \
  cublasStatus_t cublas##P##trsmBatched##W(                                                      \
      cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo,                       \
      cublasOperation_t trans, cublasDiagType_t diag, Int m, Int n, const T* alpha,              \
      const T* const a[], Int lda, T* const b[], Int ldb, Int batch);                            \
  cublasStatus_t cublas##P##geam##W(                                                             \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,   \
      const T* alpha, const T* a, Int lda, const T* beta, const T* b, Int ldb, T* c, Int ldc);   \
  cublasStatus_t cublas##P##dgmm##W(cublasHandle_t handle, cublasSideMode_t side, Int m, Int n,  \
                                    const T* a, Int lda, const T* x, Int incx, T* c, Int ldc);

#define CUWELD_BLAS_DECLARE_REAL_ONLY(P, T, Int, W)                                                \
  cublasStatus_t cublas##P##dot_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,          \
                                      const T* y, Int incy, T* result);                            \
  cublasStatus_t cublas##P##rotm_v2##W(cublasHandle_t handle, Int n, T* x, Int incx, T* y,         \
                                       Int incy, const T* parameters);                             \
  cublasStatus_t cublas##P##sbmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n, Int k, \
                                       const T* alpha, const T* a, Int lda, const T* x, Int incx,  \
                                       const T* beta, T* y, Int incy);                             \
  cublasStatus_t cublas##P##spmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* a, const T* x, Int incx,           \
                                       const T* beta, T* y, Int incy);                             \
  cublasStatus_t cublas##P##ger_v2##W(cublasHandle_t handle, Int m, Int n, const T* alpha,         \
                                      const T* x, Int incx, const T* y, Int incy, T* a, Int lda);  \
  cublasStatus_t cublas##P##spr_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,         \
                                      const T* alpha, const T* x, Int incx, T* a);                 \
  cublasStatus_t cublas##P##spr2_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* x, Int incx, const T* y, Int incy, \
                                       T* a);

/* r is the letter of the real type, as in Csscal. */
#define CUWELD_BLAS_DECLARE_COMPLEX_ONLY(P, r, T, Real, Int, W)                                    \
  cublasStatus_t cublas##P##dotu_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,         \
                                       const T* y, Int incy, T* result);                           \
  cublasStatus_t cublas##P##dotc_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,         \
                                       const T* y, Int incy, T* result);                           \
  cublasStatus_t cublas##P##r##scal_v2##W(cublasHandle_t handle, Int n, const Real* alpha, T* x,   \
                                          Int incx);                                               \
  cublasStatus_t cublas##P##r##rot_v2##W(cublasHandle_t handle, Int n, T* x, Int incx, T* y,       \
                                         Int incy, const Real* c, const Real* s);                  \
  cublasStatus_t cublas##P##hemv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* a, Int lda, const T* x, Int incx,  \
                                       const T* beta, T* y, Int incy);                             \
  cublasStatus_t cublas##P##hbmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n, Int k, \
                                       const T* alpha, const T* a, Int lda, const T* x, Int incx,  \
                                       const T* beta, T* y, Int incy);                             \
  cublasStatus_t cublas##P##hpmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* a, const T* x, Int incx,           \
                                       const T* beta, T* y, Int incy);                             \
  cublasStatus_t cublas##P##geru_v2##W(cublasHandle_t handle, Int m, Int n, const T* alpha,        \
                                       const T* x, Int incx, const T* y, Int incy, T* a, Int lda); \
  cublasStatus_t cublas##P##gerc_v2##W(cublasHandle_t handle, Int m, Int n, const T* alpha,        \
                                       const T* x, Int incx, const T* y, Int incy, T* a, Int lda); \
  cublasStatus_t cublas##P##her_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,         \
                                      const Real* alpha, const T* x, Int incx, T* a, Int lda);     \
  cublasStatus_t cublas##P##hpr_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,         \
                                      const Real* alpha, const T* x, Int incx, T* a);              \
  cublasStatus_t cublas##P##her2_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* x, Int incx, const T* y, Int incy, \
                                       T* a, Int lda);                                             \
  cublasStatus_t cublas##P##hpr2_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* x, Int incx, const T* y, Int incy, \
                                       T* a);                                                      \
  cublasStatus_t cublas##P##gemm3m##W(cublasHandle_t handle, cublasOperation_t transa,             \
                                      cublasOperation_t transb, Int m, Int n, Int k,               \
                                      const T* alpha, const T* a, Int lda, const T* b, Int ldb,    \
                                      const T* beta, T* c, Int ldc);                               \
  cublasStatus_t cublas##P##hemm_v2##W(                                                            \
      cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, Int m, Int n,           \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const T* beta, T* c, Int ldc);     \
  cublasStatus_t cublas##P##herk_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, Int n, Int k, const Real* alpha,   \
                                       const T* a, Int lda, const Real* beta, T* c, Int ldc);      \
  cublasStatus_t cublas##P##herkx##W(                                                              \
      cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,         \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const Real* beta, T* c, Int ldc);  \
  cublasStatus_t cublas##P##her2k_v2##W(                                                           \
      cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,         \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const Real* beta, T* c, Int ldc);

/* These take their number types as arguments. */
#define CUWELD_BLAS_DECLARE_MIXED(Int, W)                                                          \
  cublasStatus_t cublasIamaxEx##W(cublasHandle_t handle, Int n, const void* x,                     \
                                  cudaDataType x_type, Int incx, Int* result);                     \
  cublasStatus_t cublasIaminEx##W(cublasHandle_t handle, Int n, const void* x,                     \
                                  cudaDataType x_type, Int incx, Int* result);                     \
  cublasStatus_t cublasAsumEx##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type, \
                                 Int incx, void* result, cudaDataType result_type,                 \
                                 cudaDataType execution_type);                                     \
  cublasStatus_t cublasNrm2Ex##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type, \
                                 Int incx, void* result, cudaDataType result_type,                 \
                                 cudaDataType execution_type);                                     \
  cublasStatus_t cublasDotEx##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type,  \
                                Int incx, const void* y, cudaDataType y_type, Int incy,            \
                                void* result, cudaDataType result_type,                            \
                                cudaDataType execution_type);                                      \
  cublasStatus_t cublasDotcEx##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type, \
                                 Int incx, const void* y, cudaDataType y_type, Int incy,           \
                                 void* result, cudaDataType result_type,                           \
                                 cudaDataType execution_type);                                     \
  cublasStatus_t cublasAxpyEx##W(cublasHandle_t handle, Int n, const void* alpha,                  \
                                 cudaDataType alpha_type, const void* x, cudaDataType x_type,      \
                                 Int incx, void* y, cudaDataType y_type, Int incy,                 \
                                 cudaDataType execution_type);                                     \
  cublasStatus_t cublasScalEx##W(cublasHandle_t handle, Int n, const void* alpha,                  \
                                 cudaDataType alpha_type, void* x, cudaDataType x_type, Int incx,  \
                                 cudaDataType execution_type);                                     \
  cublasStatus_t cublasCopyEx##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type, \
                                 Int incx, void* y, cudaDataType y_type, Int incy);                \
  cublasStatus_t cublasSwapEx##W(cublasHandle_t handle, Int n, void* x, cudaDataType x_type,       \
                                 Int incx, void* y, cudaDataType y_type, Int incy);                \
  cublasStatus_t cublasRotEx##W(cublasHandle_t handle, Int n, void* x, cudaDataType x_type,        \
                                Int incx, void* y, cudaDataType y_type, Int incy, const void* c,   \
                                const void* s, cudaDataType cs_type, cudaDataType execution_type); \
  cublasStatus_t cublasSgemmEx##W(                                                                 \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,     \
      Int k, const float* alpha, const void* a, cudaDataType a_type, Int lda, const void* b,       \
      cudaDataType b_type, Int ldb, const float* beta, void* c, cudaDataType c_type, Int ldc);     \
  cublasStatus_t cublasCgemmEx##W(                                                                 \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,     \
      Int k, const cuComplex* alpha, const void* a, cudaDataType a_type, Int lda, const void* b,   \
      cudaDataType b_type, Int ldb, const cuComplex* beta, void* c, cudaDataType c_type, Int ldc); \
  cublasStatus_t cublasGemmEx##W(                                                                  \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,     \
      Int k, const void* alpha, const void* a, cudaDataType a_type, Int lda, const void* b,        \
      cudaDataType b_type, Int ldb, const void* beta, void* c, cudaDataType c_type, Int ldc,       \
      cublasComputeType_t compute_type, cublasGemmAlgo_t algorithm);                               \
  cublasStatus_t cublasGemmBatchedEx##W(                                                           \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,     \
      Int k, const void* alpha, const void* const a[], cudaDataType a_type, Int lda,               \
      const void* const b[], cudaDataType b_type, Int ldb, const void* beta, void* const c[],      \
      cudaDataType c_type, Int ldc, Int batch, cublasComputeType_t compute_type,                   \
      cublasGemmAlgo_t algorithm);                                                                 \
  cublasStatus_t cublasGemmStridedBatchedEx##W(                                                    \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,     \
      Int k, const void* alpha, const void* a, cudaDataType a_type, Int lda, long long stride_a,   \
      const void* b, cudaDataType b_type, Int ldb, long long stride_b, const void* beta, void* c,  \
      cudaDataType c_type, Int ldc, long long stride_c, Int batch,                                 \
      cublasComputeType_t compute_type, cublasGemmAlgo_t algorithm);

/* These two groups have no forms for 64 bits. */
#define CUWELD_BLAS_DECLARE_NARROW(P, T, Real)                                                     \
  cublasStatus_t cublas##P##rotg_v2(cublasHandle_t handle, T* a, T* b, Real* c, T* s);             \
  cublasStatus_t cublas##P##tpttr(cublasHandle_t handle, cublasFillMode_t uplo, int n,             \
                                  const T* packed, T* a, int lda);                                 \
  cublasStatus_t cublas##P##trttp(cublasHandle_t handle, cublasFillMode_t uplo, int n, const T* a, \
                                  int lda, T* packed);                                             \
  cublasStatus_t cublas##P##getrfBatched(cublasHandle_t handle, int n, T* const a[], int lda,      \
                                         int* pivots, int* infos, int batch);                      \
  cublasStatus_t cublas##P##getrsBatched(cublasHandle_t handle, cublasOperation_t trans, int n,    \
                                         int nrhs, const T* const a[], int lda, const int* pivots, \
                                         T* const b[], int ldb, int* info, int batch);             \
  cublasStatus_t cublas##P##getriBatched(cublasHandle_t handle, int n, const T* const a[],         \
                                         int lda, const int* pivots, T* const inverse[], int ldi,  \
                                         int* infos, int batch);                                   \
  cublasStatus_t cublas##P##matinvBatched(cublasHandle_t handle, int n, const T* const a[],        \
                                          int lda, T* const inverse[], int ldi, int* infos,        \
                                          int batch);                                              \
  cublasStatus_t cublas##P##geqrfBatched(cublasHandle_t handle, int m, int n, T* const a[],        \
                                         int lda, T* const tau[], int* info, int batch);           \
  cublasStatus_t cublas##P##gelsBatched(cublasHandle_t handle, cublasOperation_t trans, int m,     \
                                        int n, int nrhs, T* const a[], int lda, T* const c[],      \
                                        int ldc, int* info, int* infos, int batch);

#define CUWELD_BLAS_DECLARE_NARROW_REAL(P, T)                                                 \
  cublasStatus_t cublas##P##rotmg_v2(cublasHandle_t handle, T* d1, T* d2, T* x1, const T* y1, \
                                     T* parameters);

/* clang-format off */
#define CUWELD_BLAS_FOR_TYPE(DO, P, T, Real, Int, W) \
  DO##_LEVEL_1(P, T, Real, Int, W)                   \
  DO##_LEVEL_2(P, T, Int, W)                         \
  DO##_GEMV_BATCHES(P, T, T, T, Int, W)              \
  DO##_GEMM(P, _v2, T, Int, W)                       \
  DO##_LEVEL_3(P, T, Int, W)

#define CUWELD_BLAS_FOR_WIDTH(DO, Int, W)                      \
  DO##_TRANSFERS(Int, W)                                       \
  DO##_REDUCTIONS(S, s, float, float, Int, W)                  \
  DO##_REDUCTIONS(D, d, double, double, Int, W)                \
  DO##_REDUCTIONS(Sc, c, cuComplex, float, Int, W)             \
  DO##_REDUCTIONS(Dz, z, cuDoubleComplex, double, Int, W)      \
  CUWELD_BLAS_FOR_TYPE(DO, S, float, float, Int, W)            \
  CUWELD_BLAS_FOR_TYPE(DO, D, double, double, Int, W)          \
  CUWELD_BLAS_FOR_TYPE(DO, C, cuComplex, float, Int, W)        \
  CUWELD_BLAS_FOR_TYPE(DO, Z, cuDoubleComplex, double, Int, W) \
  DO##_REAL_ONLY(S, float, Int, W)                             \
  DO##_REAL_ONLY(D, double, Int, W)                            \
  DO##_COMPLEX_ONLY(C, s, cuComplex, float, Int, W)            \
  DO##_COMPLEX_ONLY(Z, d, cuDoubleComplex, double, Int, W)     \
  DO##_MIXED(Int, W)                                           \
  CUWELD_BLAS_FOR_16_BITS(DO, Int, W)

/* C has no types of 16 bits. */
#ifdef __cplusplus
#define CUWELD_BLAS_FOR_16_BITS(DO, Int, W)                           \
  DO##_GEMM(H, , __half, Int, W)                                      \
  DO##_GEMV_BATCHES(HSH, __half, float, __half, Int, W)               \
  DO##_GEMV_BATCHES(HSS, __half, float, float, Int, W)                \
  DO##_GEMV_BATCHES(TST, __nv_bfloat16, float, __nv_bfloat16, Int, W) \
  DO##_GEMV_BATCHES(TSS, __nv_bfloat16, float, float, Int, W)
#else
#define CUWELD_BLAS_FOR_16_BITS(DO, Int, W)
#endif

/* DO is the prefix of the groups' macros. libraries/cublas/routines.cpp has those that define. */
#define CUWELD_BLAS_ROUTINES(DO)          \
  CUWELD_BLAS_FOR_WIDTH(DO, int, )        \
  CUWELD_BLAS_FOR_WIDTH(DO, int64_t, _64) \
  DO##_NARROW(S, float, float)            \
  DO##_NARROW(D, double, double)          \
  DO##_NARROW(C, cuComplex, float)        \
  DO##_NARROW(Z, cuDoubleComplex, double) \
  DO##_NARROW_REAL(S, float)              \
  DO##_NARROW_REAL(D, double)
/* clang-format on */

CUWELD_BLAS_ROUTINES(CUWELD_BLAS_DECLARE)

#endif
