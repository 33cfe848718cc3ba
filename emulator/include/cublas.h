/* The first interface of cuBLAS, which has no handles. Part of the cuweld emulator. */
#ifndef CUBLAS_H_
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names to different functions. Include only one."
#endif

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasInit(void);
cublasStatus_t cublasShutdown(void);
cublasStatus_t cublasGetError(void);
cublasStatus_t cublasGetVersion(int* version);
cublasStatus_t cublasAlloc(int n, int element_bytes, void** memory);
cublasStatus_t cublasFree(void* memory);
cublasStatus_t cublasSetKernelStream(cudaStream_t stream);

/* The routines are in groups, as those of cuweld/cublas_routines.h are. */

#define CUWELD_LEGACY_BLAS_DECLARE_REDUCTIONS(P, p, T, Real) \
  int cublasI##p##amax(int n, const T* x, int incx);         \
  int cublasI##p##amin(int n, const T* x, int incx);         \
  Real cublas##P##asum(int n, const T* x, int incx);         \
  Real cublas##P##nrm2(int n, const T* x, int incx);

#define CUWELD_LEGACY_BLAS_DECLARE_ALL(P, T, Real)                                                \
  void cublas##P##axpy(int n, T alpha, const T* x, int incx, T* y, int incy);                     \
  void cublas##P##scal(int n, T alpha, T* x, int incx);                                           \
  void cublas##P##copy(int n, const T* x, int incx, T* y, int incy);                              \
  void cublas##P##swap(int n, T* x, int incx, T* y, int incy);                                    \
  void cublas##P##rot(int n, T* x, int incx, T* y, int incy, Real c, T s);                        \
  void cublas##P##gemv(char trans, int m, int n, T alpha, const T* a, int lda, const T* x,        \
                       int incx, T beta, T* y, int incy);                                         \
  void cublas##P##gbmv(char trans, int m, int n, int kl, int ku, T alpha, const T* a, int lda,    \
                       const T* x, int incx, T beta, T* y, int incy);                             \
  void cublas##P##trmv(char uplo, char trans, char diag, int n, const T* a, int lda, T* x,        \
                       int incx);                                                                 \
  void cublas##P##tbmv(char uplo, char trans, char diag, int n, int k, const T* a, int lda, T* x, \
                       int incx);                                                                 \
  void cublas##P##tpmv(char uplo, char trans, char diag, int n, const T* a, T* x, int incx);      \
  void cublas##P##trsv(char uplo, char trans, char diag, int n, const T* a, int lda, T* x,        \
                       int incx);                                                                 \
  void cublas##P##tbsv(char uplo, char trans, char diag, int n, int k, const T* a, int lda, T* x, \
                       int incx);                                                                 \
  void cublas##P##tpsv(char uplo, char trans, char diag, int n, const T* a, T* x, int incx);      \
  void cublas##P##gemm(char transa, char transb, int m, int n, int k, T alpha, const T* a,        \
                       int lda, const T* b, int ldb, T beta, T* c, int ldc);                      \
  void cublas##P##symm(char side, char uplo, int m, int n, T alpha, const T* a, int lda,          \
                       const T* b, int ldb, T beta, T* c, int ldc);                               \
  void cublas##P##syrk(char uplo, char trans, int n, int k, T alpha, const T* a, int lda, T beta, \
                       T* c, int ldc);                                                            \
  void cublas##P##syr2k(char uplo, char trans, int n, int k, T alpha, const T* a, int lda,        \
                        const T* b, int ldb, T beta, T* c, int ldc);                              \
  void cublas##P##trmm(char side, char uplo, char trans, char diag, int m, int n, T alpha,        \
                       const T* a, int lda, T* b, int ldb);                                       \
  void cublas##P##trsm(char side, char uplo, char trans, char diag, int m, int n, T alpha,        \
                       const T* a, int lda, T* b, int ldb);

#define CUWELD_LEGACY_BLAS_DECLARE_REAL_ONLY(P, T, Real)                                          \
  void cublas##P##rotg(T* a, T* b, Real* c, T* s);                                                \
  void cublas##P##rotmg(T* d1, T* d2, T* x1, const T* y1, T* parameters);                         \
  T cublas##P##dot(int n, const T* x, int incx, const T* y, int incy);                            \
  void cublas##P##rotm(int n, T* x, int incx, T* y, int incy, const T* parameters);               \
  void cublas##P##sbmv(char uplo, int n, int k, T alpha, const T* a, int lda, const T* x,         \
                       int incx, T beta, T* y, int incy);                                         \
  void cublas##P##spmv(char uplo, int n, T alpha, const T* a, const T* x, int incx, T beta, T* y, \
                       int incy);                                                                 \
  void cublas##P##ger(int m, int n, T alpha, const T* x, int incx, const T* y, int incy, T* a,    \
                      int lda);                                                                   \
  void cublas##P##spr(char uplo, int n, T alpha, const T* x, int incx, T* a);                     \
  void cublas##P##spr2(char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy,     \
                       T* a);                                                                     \
  void cublas##P##symv(char uplo, int n, T alpha, const T* a, int lda, const T* x, int incx,      \
                       T beta, T* y, int incy);                                                   \
  void cublas##P##syr(char uplo, int n, T alpha, const T* x, int incx, T* a, int lda);            \
  void cublas##P##syr2(char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy,     \
                       T* a, int lda);

#define CUWELD_LEGACY_BLAS_DECLARE_COMPLEX_ONLY(P, r, T, Real)                                    \
  T cublas##P##dotu(int n, const T* x, int incx, const T* y, int incy);                           \
  T cublas##P##dotc(int n, const T* x, int incx, const T* y, int incy);                           \
  void cublas##P##r##scal(int n, Real alpha, T* x, int incx);                                     \
  void cublas##P##r##rot(int n, T* x, int incx, T* y, int incy, Real c, Real s);                  \
  void cublas##P##hemv(char uplo, int n, T alpha, const T* a, int lda, const T* x, int incx,      \
                       T beta, T* y, int incy);                                                   \
  void cublas##P##hbmv(char uplo, int n, int k, T alpha, const T* a, int lda, const T* x,         \
                       int incx, T beta, T* y, int incy);                                         \
  void cublas##P##hpmv(char uplo, int n, T alpha, const T* a, const T* x, int incx, T beta, T* y, \
                       int incy);                                                                 \
  void cublas##P##geru(int m, int n, T alpha, const T* x, int incx, const T* y, int incy, T* a,   \
                       int lda);                                                                  \
  void cublas##P##gerc(int m, int n, T alpha, const T* x, int incx, const T* y, int incy, T* a,   \
                       int lda);                                                                  \
  void cublas##P##her(char uplo, int n, Real alpha, const T* x, int incx, T* a, int lda);         \
  void cublas##P##hpr(char uplo, int n, Real alpha, const T* x, int incx, T* a);                  \
  void cublas##P##her2(char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy,     \
                       T* a, int lda);                                                            \
  void cublas##P##hpr2(char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy,     \
                       T* a);                                                                     \
  void cublas##P##hemm(char side, char uplo, int m, int n, T alpha, const T* a, int lda,          \
                       const T* b, int ldb, T beta, T* c, int ldc);                               \
  void cublas##P##herk(char uplo, char trans, int n, int k, Real alpha, const T* a, int lda,      \
                       Real beta, T* c, int ldc);                                                 \
  void cublas##P##her2k(char uplo, char trans, int n, int k, T alpha, const T* a, int lda,        \
                        const T* b, int ldb, Real beta, T* c, int ldc);                           \
  void cublas##P##rotg(T* a, T b, Real* c, T* s);

/* clang-format off */
#define CUWELD_LEGACY_BLAS_ROUTINES(DO)           \
  DO##_REDUCTIONS(S, s, float, float)             \
  DO##_REDUCTIONS(D, d, double, double)           \
  DO##_REDUCTIONS(Sc, c, cuComplex, float)        \
  DO##_REDUCTIONS(Dz, z, cuDoubleComplex, double) \
  DO##_ALL(S, float, float)                       \
  DO##_ALL(D, double, double)                     \
  DO##_ALL(C, cuComplex, float)                   \
  DO##_ALL(Z, cuDoubleComplex, double)            \
  DO##_REAL_ONLY(S, float, float)                 \
  DO##_REAL_ONLY(D, double, double)               \
  DO##_COMPLEX_ONLY(C, s, cuComplex, float)       \
  DO##_COMPLEX_ONLY(Z, d, cuDoubleComplex, double)
/* clang-format on */

CUWELD_LEGACY_BLAS_ROUTINES(CUWELD_LEGACY_BLAS_DECLARE)

#ifdef __cplusplus
}
#endif

#endif
