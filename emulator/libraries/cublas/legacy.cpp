// cublas.h: the routines of cublas_v2.h on one hidden handle, with letters for options and with
// scalars by value. A routine's status is kept for cublasGetError.

#include <atomic>

#include "cublas.h"
#include "libraries/cublas/context.hpp"
#include "runtime/process_wide.hpp"

namespace cuweld::emulator::cublas {

// NOLINTNEXTLINE(misc-use-internal-linkage): a program and its libraries must agree on this type.
struct Legacy {
  cublasContext context;
  std::atomic<cublasStatus_t> error = CUBLAS_STATUS_SUCCESS;
};

namespace {

// It serves without cublasInit, as on a GPU.
cublasHandle_t the_handle() { return &process_wide<Legacy>().context; }

void note(cublasStatus_t status) { process_wide<Legacy>().error = status; }

bool is(char letter, char capital) { return letter == capital || letter == capital - 'A' + 'a'; }

// A wrong letter gives a value that the routine refuses.

cublasOperation_t operation_for(char letter) {
  if (is(letter, 'N')) {
    return CUBLAS_OP_N;
  }
  if (is(letter, 'T')) {
    return CUBLAS_OP_T;
  }
  return is(letter, 'C') ? CUBLAS_OP_C : CUBLAS_OP_CONJG;
}

template <typename Option>
Option one_of(char letter, char zero, char one) {
  if (is(letter, zero)) {
    return static_cast<Option>(0);
  }
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): C callers can pass it too.
  return static_cast<Option>(is(letter, one) ? 1 : 2);
}

cublasFillMode_t half_for(char letter) { return one_of<cublasFillMode_t>(letter, 'L', 'U'); }
cublasDiagType_t diagonal_for(char letter) { return one_of<cublasDiagType_t>(letter, 'N', 'U'); }
cublasSideMode_t side_for(char letter) { return one_of<cublasSideMode_t>(letter, 'L', 'R'); }

}  // namespace
}  // namespace cuweld::emulator::cublas

using namespace cuweld::emulator;
using namespace cuweld::emulator::cublas;

cublasStatus_t cublasInit() { return CUBLAS_STATUS_SUCCESS; }

cublasStatus_t cublasShutdown() {
  *the_handle() = {};
  cudaDeviceSynchronize();
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetError() {
  return process_wide<Legacy>().error.exchange(CUBLAS_STATUS_SUCCESS);
}

cublasStatus_t cublasGetVersion(int* version) { return cublasGetVersion_v2(the_handle(), version); }

cublasStatus_t cublasAlloc(int n, int element_bytes, void** memory) {
  if (n <= 0 || element_bytes <= 0) {
    return CUBLAS_STATUS_INVALID_VALUE;
  }
  const cudaError_t error = cudaMalloc(memory, static_cast<size_t>(n) * element_bytes);
  return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED;
}

cublasStatus_t cublasFree(void* memory) {
  return cudaFree(memory) == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INTERNAL_ERROR;
}

cublasStatus_t cublasSetKernelStream(cudaStream_t stream) {
  return cublasSetStream_v2(the_handle(), stream);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.

#define DEFINE_REDUCTIONS(P, p, T, Real)                          \
  int cublasI##p##amax(int n, const T* x, int incx) {             \
    int result{};                                                 \
    note(cublasI##p##amax_v2(the_handle(), n, x, incx, &result)); \
    return result;                                                \
  }                                                               \
                                                                  \
  int cublasI##p##amin(int n, const T* x, int incx) {             \
    int result{};                                                 \
    note(cublasI##p##amin_v2(the_handle(), n, x, incx, &result)); \
    return result;                                                \
  }                                                               \
                                                                  \
  Real cublas##P##asum(int n, const T* x, int incx) {             \
    Real result{};                                                \
    note(cublas##P##asum_v2(the_handle(), n, x, incx, &result));  \
    return result;                                                \
  }                                                               \
                                                                  \
  Real cublas##P##nrm2(int n, const T* x, int incx) {             \
    Real result{};                                                \
    note(cublas##P##nrm2_v2(the_handle(), n, x, incx, &result));  \
    return result;                                                \
  }

#define DEFINE_ALL(P, T, Real)                                                                     \
  void cublas##P##axpy(int n, T alpha, const T* x, int incx, T* y, int incy) {                     \
    note(cublas##P##axpy_v2(the_handle(), n, &alpha, x, incx, y, incy));                           \
  }                                                                                                \
                                                                                                   \
  void cublas##P##scal(int n, T alpha, T* x, int incx) {                                           \
    note(cublas##P##scal_v2(the_handle(), n, &alpha, x, incx));                                    \
  }                                                                                                \
                                                                                                   \
  void cublas##P##copy(int n, const T* x, int incx, T* y, int incy) {                              \
    note(cublas##P##copy_v2(the_handle(), n, x, incx, y, incy));                                   \
  }                                                                                                \
                                                                                                   \
  void cublas##P##swap(int n, T* x, int incx, T* y, int incy) {                                    \
    note(cublas##P##swap_v2(the_handle(), n, x, incx, y, incy));                                   \
  }                                                                                                \
                                                                                                   \
  void cublas##P##rot(int n, T* x, int incx, T* y, int incy, Real c, T s) {                        \
    note(cublas##P##rot_v2(the_handle(), n, x, incx, y, incy, &c, &s));                            \
  }                                                                                                \
                                                                                                   \
  void cublas##P##gemv(char trans, int m, int n, T alpha, const T* a, int lda, const T* x,         \
                       int incx, T beta, T* y, int incy) {                                         \
    note(cublas##P##gemv_v2(the_handle(), operation_for(trans), m, n, &alpha, a, lda, x, incx,     \
                            &beta, y, incy));                                                      \
  }                                                                                                \
                                                                                                   \
  void cublas##P##gbmv(char trans, int m, int n, int kl, int ku, T alpha, const T* a, int lda,     \
                       const T* x, int incx, T beta, T* y, int incy) {                             \
    note(cublas##P##gbmv_v2(the_handle(), operation_for(trans), m, n, kl, ku, &alpha, a, lda, x,   \
                            incx, &beta, y, incy));                                                \
  }                                                                                                \
                                                                                                   \
  void cublas##P##trmv(char uplo, char trans, char diag, int n, const T* a, int lda, T* x,         \
                       int incx) {                                                                 \
    note(cublas##P##trmv_v2(the_handle(), half_for(uplo), operation_for(trans),                    \
                            diagonal_for(diag), n, a, lda, x, incx));                              \
  }                                                                                                \
                                                                                                   \
  void cublas##P##tbmv(char uplo, char trans, char diag, int n, int k, const T* a, int lda, T* x,  \
                       int incx) {                                                                 \
    note(cublas##P##tbmv_v2(the_handle(), half_for(uplo), operation_for(trans),                    \
                            diagonal_for(diag), n, k, a, lda, x, incx));                           \
  }                                                                                                \
                                                                                                   \
  void cublas##P##tpmv(char uplo, char trans, char diag, int n, const T* a, T* x, int incx) {      \
    note(cublas##P##tpmv_v2(the_handle(), half_for(uplo), operation_for(trans),                    \
                            diagonal_for(diag), n, a, x, incx));                                   \
  }                                                                                                \
                                                                                                   \
  void cublas##P##trsv(char uplo, char trans, char diag, int n, const T* a, int lda, T* x,         \
                       int incx) {                                                                 \
    note(cublas##P##trsv_v2(the_handle(), half_for(uplo), operation_for(trans),                    \
                            diagonal_for(diag), n, a, lda, x, incx));                              \
  }                                                                                                \
                                                                                                   \
  void cublas##P##tbsv(char uplo, char trans, char diag, int n, int k, const T* a, int lda, T* x,  \
                       int incx) {                                                                 \
    note(cublas##P##tbsv_v2(the_handle(), half_for(uplo), operation_for(trans),                    \
                            diagonal_for(diag), n, k, a, lda, x, incx));                           \
  }                                                                                                \
                                                                                                   \
  void cublas##P##tpsv(char uplo, char trans, char diag, int n, const T* a, T* x, int incx) {      \
    note(cublas##P##tpsv_v2(the_handle(), half_for(uplo), operation_for(trans),                    \
                            diagonal_for(diag), n, a, x, incx));                                   \
  }                                                                                                \
                                                                                                   \
  void cublas##P##gemm(char transa, char transb, int m, int n, int k, T alpha, const T* a,         \
                       int lda, const T* b, int ldb, T beta, T* c, int ldc) {                      \
    note(cublas##P##gemm_v2(the_handle(), operation_for(transa), operation_for(transb), m, n, k,   \
                            &alpha, a, lda, b, ldb, &beta, c, ldc));                               \
  }                                                                                                \
                                                                                                   \
  void cublas##P##symm(char side, char uplo, int m, int n, T alpha, const T* a, int lda,           \
                       const T* b, int ldb, T beta, T* c, int ldc) {                               \
    note(cublas##P##symm_v2(the_handle(), side_for(side), half_for(uplo), m, n, &alpha, a, lda, b, \
                            ldb, &beta, c, ldc));                                                  \
  }                                                                                                \
                                                                                                   \
  void cublas##P##syrk(char uplo, char trans, int n, int k, T alpha, const T* a, int lda, T beta,  \
                       T* c, int ldc) {                                                            \
    note(cublas##P##syrk_v2(the_handle(), half_for(uplo), operation_for(trans), n, k, &alpha, a,   \
                            lda, &beta, c, ldc));                                                  \
  }                                                                                                \
                                                                                                   \
  void cublas##P##syr2k(char uplo, char trans, int n, int k, T alpha, const T* a, int lda,         \
                        const T* b, int ldb, T beta, T* c, int ldc) {                              \
    note(cublas##P##syr2k_v2(the_handle(), half_for(uplo), operation_for(trans), n, k, &alpha, a,  \
                             lda, b, ldb, &beta, c, ldc));                                         \
  }                                                                                                \
                                                                                                   \
  void cublas##P##trmm(char side, char uplo, char trans, char diag, int m, int n, T alpha,         \
                       const T* a, int lda, T* b, int ldb) {                                       \
    note(cublas##P##trmm_v2(the_handle(), side_for(side), half_for(uplo), operation_for(trans),    \
                            diagonal_for(diag), m, n, &alpha, a, lda, b, ldb, b, ldb));            \
  }                                                                                                \
                                                                                                   \
  void cublas##P##trsm(char side, char uplo, char trans, char diag, int m, int n, T alpha,         \
                       const T* a, int lda, T* b, int ldb) {                                       \
    note(cublas##P##trsm_v2(the_handle(), side_for(side), half_for(uplo), operation_for(trans),    \
                            diagonal_for(diag), m, n, &alpha, a, lda, b, ldb));                    \
  }

#define DEFINE_REAL_ONLY(P, T, Real)                                                               \
  void cublas##P##rotg(T* a, T* b, Real* c, T* s) {                                                \
    note(cublas##P##rotg_v2(the_handle(), a, b, c, s));                                            \
  }                                                                                                \
                                                                                                   \
  void cublas##P##rotmg(T* d1, T* d2, T* x1, const T* y1, T* parameters) {                         \
    note(cublas##P##rotmg_v2(the_handle(), d1, d2, x1, y1, parameters));                           \
  }                                                                                                \
                                                                                                   \
  T cublas##P##dot(int n, const T* x, int incx, const T* y, int incy) {                            \
    T result{};                                                                                    \
    note(cublas##P##dot_v2(the_handle(), n, x, incx, y, incy, &result));                           \
    return result;                                                                                 \
  }                                                                                                \
                                                                                                   \
  void cublas##P##rotm(int n, T* x, int incx, T* y, int incy, const T* parameters) {               \
    note(cublas##P##rotm_v2(the_handle(), n, x, incx, y, incy, parameters));                       \
  }                                                                                                \
                                                                                                   \
  void cublas##P##sbmv(char uplo, int n, int k, T alpha, const T* a, int lda, const T* x,          \
                       int incx, T beta, T* y, int incy) {                                         \
    note(cublas##P##sbmv_v2(the_handle(), half_for(uplo), n, k, &alpha, a, lda, x, incx, &beta, y, \
                            incy));                                                                \
  }                                                                                                \
                                                                                                   \
  void cublas##P##spmv(char uplo, int n, T alpha, const T* a, const T* x, int incx, T beta, T* y,  \
                       int incy) {                                                                 \
    note(cublas##P##spmv_v2(the_handle(), half_for(uplo), n, &alpha, a, x, incx, &beta, y, incy)); \
  }                                                                                                \
                                                                                                   \
  void cublas##P##ger(int m, int n, T alpha, const T* x, int incx, const T* y, int incy, T* a,     \
                      int lda) {                                                                   \
    note(cublas##P##ger_v2(the_handle(), m, n, &alpha, x, incx, y, incy, a, lda));                 \
  }                                                                                                \
                                                                                                   \
  void cublas##P##spr(char uplo, int n, T alpha, const T* x, int incx, T* a) {                     \
    note(cublas##P##spr_v2(the_handle(), half_for(uplo), n, &alpha, x, incx, a));                  \
  }                                                                                                \
                                                                                                   \
  void cublas##P##spr2(char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy,      \
                       T* a) {                                                                     \
    note(cublas##P##spr2_v2(the_handle(), half_for(uplo), n, &alpha, x, incx, y, incy, a));        \
  }                                                                                                \
                                                                                                   \
  void cublas##P##symv(char uplo, int n, T alpha, const T* a, int lda, const T* x, int incx,       \
                       T beta, T* y, int incy) {                                                   \
    note(cublas##P##symv_v2(the_handle(), half_for(uplo), n, &alpha, a, lda, x, incx, &beta, y,    \
                            incy));                                                                \
  }                                                                                                \
                                                                                                   \
  void cublas##P##syr(char uplo, int n, T alpha, const T* x, int incx, T* a, int lda) {            \
    note(cublas##P##syr_v2(the_handle(), half_for(uplo), n, &alpha, x, incx, a, lda));             \
  }                                                                                                \
                                                                                                   \
  void cublas##P##syr2(char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy,      \
                       T* a, int lda) {                                                            \
    note(cublas##P##syr2_v2(the_handle(), half_for(uplo), n, &alpha, x, incx, y, incy, a, lda));   \
  }

#define DEFINE_COMPLEX_ONLY(P, r, T, Real)                                                         \
  T cublas##P##dotu(int n, const T* x, int incx, const T* y, int incy) {                           \
    T result{};                                                                                    \
    note(cublas##P##dotu_v2(the_handle(), n, x, incx, y, incy, &result));                          \
    return result;                                                                                 \
  }                                                                                                \
                                                                                                   \
  T cublas##P##dotc(int n, const T* x, int incx, const T* y, int incy) {                           \
    T result{};                                                                                    \
    note(cublas##P##dotc_v2(the_handle(), n, x, incx, y, incy, &result));                          \
    return result;                                                                                 \
  }                                                                                                \
                                                                                                   \
  void cublas##P##r##scal(int n, Real alpha, T* x, int incx) {                                     \
    note(cublas##P##r##scal_v2(the_handle(), n, &alpha, x, incx));                                 \
  }                                                                                                \
                                                                                                   \
  void cublas##P##r##rot(int n, T* x, int incx, T* y, int incy, Real c, Real s) {                  \
    note(cublas##P##r##rot_v2(the_handle(), n, x, incx, y, incy, &c, &s));                         \
  }                                                                                                \
                                                                                                   \
  void cublas##P##hemv(char uplo, int n, T alpha, const T* a, int lda, const T* x, int incx,       \
                       T beta, T* y, int incy) {                                                   \
    note(cublas##P##hemv_v2(the_handle(), half_for(uplo), n, &alpha, a, lda, x, incx, &beta, y,    \
                            incy));                                                                \
  }                                                                                                \
                                                                                                   \
  void cublas##P##hbmv(char uplo, int n, int k, T alpha, const T* a, int lda, const T* x,          \
                       int incx, T beta, T* y, int incy) {                                         \
    note(cublas##P##hbmv_v2(the_handle(), half_for(uplo), n, k, &alpha, a, lda, x, incx, &beta, y, \
                            incy));                                                                \
  }                                                                                                \
                                                                                                   \
  void cublas##P##hpmv(char uplo, int n, T alpha, const T* a, const T* x, int incx, T beta, T* y,  \
                       int incy) {                                                                 \
    note(cublas##P##hpmv_v2(the_handle(), half_for(uplo), n, &alpha, a, x, incx, &beta, y, incy)); \
  }                                                                                                \
                                                                                                   \
  void cublas##P##geru(int m, int n, T alpha, const T* x, int incx, const T* y, int incy, T* a,    \
                       int lda) {                                                                  \
    note(cublas##P##geru_v2(the_handle(), m, n, &alpha, x, incx, y, incy, a, lda));                \
  }                                                                                                \
                                                                                                   \
  void cublas##P##gerc(int m, int n, T alpha, const T* x, int incx, const T* y, int incy, T* a,    \
                       int lda) {                                                                  \
    note(cublas##P##gerc_v2(the_handle(), m, n, &alpha, x, incx, y, incy, a, lda));                \
  }                                                                                                \
                                                                                                   \
  void cublas##P##her(char uplo, int n, Real alpha, const T* x, int incx, T* a, int lda) {         \
    note(cublas##P##her_v2(the_handle(), half_for(uplo), n, &alpha, x, incx, a, lda));             \
  }                                                                                                \
                                                                                                   \
  void cublas##P##hpr(char uplo, int n, Real alpha, const T* x, int incx, T* a) {                  \
    note(cublas##P##hpr_v2(the_handle(), half_for(uplo), n, &alpha, x, incx, a));                  \
  }                                                                                                \
                                                                                                   \
  void cublas##P##her2(char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy,      \
                       T* a, int lda) {                                                            \
    note(cublas##P##her2_v2(the_handle(), half_for(uplo), n, &alpha, x, incx, y, incy, a, lda));   \
  }                                                                                                \
                                                                                                   \
  void cublas##P##hpr2(char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy,      \
                       T* a) {                                                                     \
    note(cublas##P##hpr2_v2(the_handle(), half_for(uplo), n, &alpha, x, incx, y, incy, a));        \
  }                                                                                                \
                                                                                                   \
  void cublas##P##hemm(char side, char uplo, int m, int n, T alpha, const T* a, int lda,           \
                       const T* b, int ldb, T beta, T* c, int ldc) {                               \
    note(cublas##P##hemm_v2(the_handle(), side_for(side), half_for(uplo), m, n, &alpha, a, lda, b, \
                            ldb, &beta, c, ldc));                                                  \
  }                                                                                                \
                                                                                                   \
  void cublas##P##herk(char uplo, char trans, int n, int k, Real alpha, const T* a, int lda,       \
                       Real beta, T* c, int ldc) {                                                 \
    note(cublas##P##herk_v2(the_handle(), half_for(uplo), operation_for(trans), n, k, &alpha, a,   \
                            lda, &beta, c, ldc));                                                  \
  }                                                                                                \
                                                                                                   \
  void cublas##P##her2k(char uplo, char trans, int n, int k, T alpha, const T* a, int lda,         \
                        const T* b, int ldb, Real beta, T* c, int ldc) {                           \
    note(cublas##P##her2k_v2(the_handle(), half_for(uplo), operation_for(trans), n, k, &alpha, a,  \
                             lda, b, ldb, &beta, c, ldc));                                         \
  }                                                                                                \
                                                                                                   \
  void cublas##P##rotg(T* a, T b, Real* c, T* s) {                                                 \
    note(cublas##P##rotg_v2(the_handle(), a, &b, c, s));                                           \
  }

// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
CUWELD_LEGACY_BLAS_ROUTINES(DEFINE)
}
