// The exported routines, in the groups that cuweld/cublas_routines.h explains. Each only describes
// its operands to the function of its family.

#include "cublas_api.h"
#include "libraries/cublas/entrywise.hpp"
#include "libraries/cublas/mixed.hpp"
#include "libraries/cublas/products.hpp"
#include "libraries/cublas/solve.hpp"
#include "libraries/cublas/transfer.hpp"
#include "libraries/cublas/vectors.hpp"

using namespace cuweld::emulator::cublas;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.

#define CALL {handle, __func__}

#define DEFINE_TRANSFERS(Int, W)                                                                   \
  cublasStatus_t cublasSetVector##W(Int n, Int element_bytes, const void* from, Int from_step,     \
                                    void* to, Int to_step) {                                       \
    return transfer_vector(n, element_bytes, from, from_step, to, to_step, cudaMemcpyHostToDevice, \
                           std::nullopt);                                                          \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasSetMatrix##W(Int rows, Int columns, Int element_bytes, const void* from,    \
                                    Int ld_from, void* to, Int ld_to) {                            \
    return transfer_matrix({rows, columns, element_bytes}, from, ld_from, to, ld_to,               \
                           cudaMemcpyHostToDevice, std::nullopt);                                  \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasSetVectorAsync##W(Int n, Int element_bytes, const void* from,               \
                                         Int from_step, void* to, Int to_step,                     \
                                         cudaStream_t stream) {                                    \
    return transfer_vector(n, element_bytes, from, from_step, to, to_step, cudaMemcpyHostToDevice, \
                           stream);                                                                \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasSetMatrixAsync##W(Int rows, Int columns, Int element_bytes,                 \
                                         const void* from, Int ld_from, void* to, Int ld_to,       \
                                         cudaStream_t stream) {                                    \
    return transfer_matrix({rows, columns, element_bytes}, from, ld_from, to, ld_to,               \
                           cudaMemcpyHostToDevice, stream);                                        \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasGetVector##W(Int n, Int element_bytes, const void* from, Int from_step,     \
                                    void* to, Int to_step) {                                       \
    return transfer_vector(n, element_bytes, from, from_step, to, to_step, cudaMemcpyDeviceToHost, \
                           std::nullopt);                                                          \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasGetMatrix##W(Int rows, Int columns, Int element_bytes, const void* from,    \
                                    Int ld_from, void* to, Int ld_to) {                            \
    return transfer_matrix({rows, columns, element_bytes}, from, ld_from, to, ld_to,               \
                           cudaMemcpyDeviceToHost, std::nullopt);                                  \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasGetVectorAsync##W(Int n, Int element_bytes, const void* from,               \
                                         Int from_step, void* to, Int to_step,                     \
                                         cudaStream_t stream) {                                    \
    return transfer_vector(n, element_bytes, from, from_step, to, to_step, cudaMemcpyDeviceToHost, \
                           stream);                                                                \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasGetMatrixAsync##W(Int rows, Int columns, Int element_bytes,                 \
                                         const void* from, Int ld_from, void* to, Int ld_to,       \
                                         cudaStream_t stream) {                                    \
    return transfer_matrix({rows, columns, element_bytes}, from, ld_from, to, ld_to,               \
                           cudaMemcpyDeviceToHost, stream);                                        \
  }

#define DEFINE_REDUCTIONS(P, p, T, Real, Int, W)                                            \
  cublasStatus_t cublasI##p##amax_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx, \
                                        Int* result) {                                      \
    return amax(CALL, n, {x, incx}, result);                                                \
  }                                                                                         \
                                                                                            \
  cublasStatus_t cublasI##p##amin_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx, \
                                        Int* result) {                                      \
    return amin(CALL, n, {x, incx}, result);                                                \
  }                                                                                         \
                                                                                            \
  cublasStatus_t cublas##P##asum_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,  \
                                       Real* result) {                                      \
    return asum(CALL, n, {x, incx}, result);                                                \
  }                                                                                         \
                                                                                            \
  cublasStatus_t cublas##P##nrm2_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,  \
                                       Real* result) {                                      \
    return nrm2(CALL, n, {x, incx}, result);                                                \
  }

#define DEFINE_LEVEL_1(P, T, Real, Int, W)                                                       \
  cublasStatus_t cublas##P##axpy_v2##W(cublasHandle_t handle, Int n, const T* alpha, const T* x, \
                                       Int incx, T* y, Int incy) {                               \
    return axpy(CALL, n, alpha, {x, incx}, {y, incy});                                           \
  }                                                                                              \
                                                                                                 \
  cublasStatus_t cublas##P##scal_v2##W(cublasHandle_t handle, Int n, const T* alpha, T* x,       \
                                       Int incx) {                                               \
    return scal(CALL, n, alpha, {x, incx});                                                      \
  }                                                                                              \
                                                                                                 \
  cublasStatus_t cublas##P##copy_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx, T* y, \
                                       Int incy) {                                               \
    return copy(CALL, n, {x, incx}, {y, incy});                                                  \
  }                                                                                              \
                                                                                                 \
  cublasStatus_t cublas##P##swap_v2##W(cublasHandle_t handle, Int n, T* x, Int incx, T* y,       \
                                       Int incy) {                                               \
    return exchange(CALL, n, {x, incx}, {y, incy});                                              \
  }                                                                                              \
                                                                                                 \
  cublasStatus_t cublas##P##rot_v2##W(cublasHandle_t handle, Int n, T* x, Int incx, T* y,        \
                                      Int incy, const Real* c, const T* s) {                     \
    return rot(CALL, n, {x, incx}, {y, incy}, c, s);                                             \
  }

#define DEFINE_LEVEL_2(P, T, Int, W)                                                               \
  cublasStatus_t cublas##P##gemv_v2##W(cublasHandle_t handle, cublasOperation_t trans, Int m,      \
                                       Int n, const T* alpha, const T* a, Int lda, const T* x,     \
                                       Int incx, const T* beta, T* y, Int incy) {                  \
    return gemv(CALL, alpha, general({a, lda}, m, n).under(trans), {x, incx}, beta, {y, incy});    \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##gbmv_v2##W(cublasHandle_t handle, cublasOperation_t trans, Int m,      \
                                       Int n, Int kl, Int ku, const T* alpha, const T* a, Int lda, \
                                       const T* x, Int incx, const T* beta, T* y, Int incy) {      \
    return gemv(CALL, alpha, band({a, lda}, m, n, kl, ku).under(trans), {x, incx}, beta,           \
                {y, incy});                                                                        \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##symv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* a, Int lda, const T* x, Int incx,  \
                                       const T* beta, T* y, Int incy) {                            \
    return gemv(CALL, alpha, triangle({a, lda}, uplo, n).mirrored(Symmetry::symmetric), {x, incx}, \
                beta, {y, incy});                                                                  \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##trmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       const T* a, Int lda, T* x, Int incx) {                      \
    return trmv(CALL, triangle({a, lda}, uplo, n).with_diagonal(diag).under(trans), {x, incx});    \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##tbmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       Int k, const T* a, Int lda, T* x, Int incx) {               \
    return trmv(CALL, band_triangle({a, lda}, uplo, n, k).with_diagonal(diag).under(trans),        \
                {x, incx});                                                                        \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##tpmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       const T* a, T* x, Int incx) {                               \
    return trmv(CALL, packed_triangle(a, uplo, n).with_diagonal(diag).under(trans), {x, incx});    \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##trsv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       const T* a, Int lda, T* x, Int incx) {                      \
    return trsv(CALL, triangle({a, lda}, uplo, n).with_diagonal(diag).under(trans), {x, incx});    \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##tbsv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       Int k, const T* a, Int lda, T* x, Int incx) {               \
    return trsv(CALL, band_triangle({a, lda}, uplo, n, k).with_diagonal(diag).under(trans),        \
                {x, incx});                                                                        \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##tpsv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, cublasDiagType_t diag, Int n,      \
                                       const T* a, T* x, Int incx) {                               \
    return trsv(CALL, packed_triangle(a, uplo, n).with_diagonal(diag).under(trans), {x, incx});    \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##syr_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,         \
                                      const T* alpha, const T* x, Int incx, T* a, Int lda) {       \
    return syr(CALL, alpha, {x, incx}, triangle({a, lda}, uplo, n).mirrored(Symmetry::symmetric)); \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##syr2_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* x, Int incx, const T* y, Int incy, \
                                       T* a, Int lda) {                                            \
    return syr2(CALL, alpha, {x, incx}, {y, incy},                                                 \
                triangle({a, lda}, uplo, n).mirrored(Symmetry::symmetric));                        \
  }

#define DEFINE_GEMV_BATCHES(P, T, Factor, Out, Int, W)                                            \
  cublasStatus_t cublas##P##gemvBatched##W(                                                       \
      cublasHandle_t handle, cublasOperation_t trans, Int m, Int n, const Factor* alpha,          \
      const T* const a[], Int lda, const T* const x[], Int incx, const Factor* beta,              \
      Out* const y[], Int incy, Int batch) {                                                      \
    return gemv(CALL, alpha, general(listed(a, lda), m, n).under(trans), listed(x, incx), beta,   \
                listed(y, incy), batch);                                                          \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##gemvStridedBatched##W(                                                \
      cublasHandle_t handle, cublasOperation_t trans, Int m, Int n, const Factor* alpha,          \
      const T* a, Int lda, long long stride_a, const T* x, Int incx, long long stride_x,          \
      const Factor* beta, Out* y, Int incy, long long stride_y, Int batch) {                      \
    return gemv(CALL, alpha, general({a, lda, stride_a}, m, n).under(trans), {x, incx, stride_x}, \
                beta, {y, incy, stride_y}, batch);                                                \
  }

#define DEFINE_GEMM(P, V2, T, Int, W)                                                             \
  cublasStatus_t cublas##P##gemm##V2##W(cublasHandle_t handle, cublasOperation_t transa,          \
                                        cublasOperation_t transb, Int m, Int n, Int k,            \
                                        const T* alpha, const T* a, Int lda, const T* b, Int ldb, \
                                        const T* beta, T* c, Int ldc) {                           \
    return gemm(CALL, {transa, transb, m, n, k}, alpha, {a, lda}, {b, ldb}, beta, {c, ldc});      \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##gemmBatched##W(                                                       \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,    \
      Int k, const T* alpha, const T* const a[], Int lda, const T* const b[], Int ldb,            \
      const T* beta, T* const c[], Int ldc, Int batch) {                                          \
    return gemm(CALL, {transa, transb, m, n, k, batch}, alpha, listed(a, lda), listed(b, ldb),    \
                beta, listed(c, ldc));                                                            \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##gemmStridedBatched##W(                                                \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,    \
      Int k, const T* alpha, const T* a, Int lda, long long stride_a, const T* b, Int ldb,        \
      long long stride_b, const T* beta, T* c, Int ldc, long long stride_c, Int batch) {          \
    return gemm(CALL, {transa, transb, m, n, k, batch}, alpha, {a, lda, stride_a},                \
                {b, ldb, stride_b}, beta, {c, ldc, stride_c});                                    \
  }

#define DEFINE_LEVEL_3(P, T, Int, W)                                                              \
  cublasStatus_t cublas##P##symm_v2##W(                                                           \
      cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, Int m, Int n,          \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const T* beta, T* c, Int ldc) {   \
    return symm(CALL, side, alpha,                                                                \
                triangle({a, lda}, uplo, size_on(side, m, n)).mirrored(Symmetry::symmetric),      \
                general({b, ldb}, m, n), beta, {c, ldc});                                         \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##syrk_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,              \
                                       cublasOperation_t trans, Int n, Int k, const T* alpha,     \
                                       const T* a, Int lda, const T* beta, T* c, Int ldc) {       \
    return syrkx(CALL, trans, k, alpha, {a, lda}, {a, lda}, beta,                                 \
                 triangle({c, ldc}, uplo, n).mirrored(Symmetry::symmetric));                      \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##syrkx##W(                                                             \
      cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,        \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const T* beta, T* c, Int ldc) {   \
    return syrkx(CALL, trans, k, alpha, {a, lda}, {b, ldb}, beta,                                 \
                 triangle({c, ldc}, uplo, n).mirrored(Symmetry::symmetric));                      \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##syr2k_v2##W(                                                          \
      cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,        \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const T* beta, T* c, Int ldc) {   \
    return syr2k(CALL, trans, k, alpha, {a, lda}, {b, ldb}, beta,                                 \
                 triangle({c, ldc}, uplo, n).mirrored(Symmetry::symmetric));                      \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##trmm_v2##W(cublasHandle_t handle, cublasSideMode_t side,              \
                                       cublasFillMode_t uplo, cublasOperation_t trans,            \
                                       cublasDiagType_t diag, Int m, Int n, const T* alpha,       \
                                       const T* a, Int lda, const T* b, Int ldb, T* c, Int ldc) { \
    return trmm(CALL, side, alpha,                                                                \
                triangle({a, lda}, uplo, size_on(side, m, n)).with_diagonal(diag).under(trans),   \
                general({b, ldb}, m, n), {c, ldc});                                               \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##trsm_v2##W(cublasHandle_t handle, cublasSideMode_t side,              \
                                       cublasFillMode_t uplo, cublasOperation_t trans,            \
                                       cublasDiagType_t diag, Int m, Int n, const T* alpha,       \
                                       const T* a, Int lda, T* b, Int ldb) {                      \
    return trsm(CALL, side, alpha,                                                                \
                triangle({a, lda}, uplo, size_on(side, m, n)).with_diagonal(diag).under(trans),   \
                general({b, ldb}, m, n));                                                         \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##trsmBatched##W(                                                       \
      cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo,                        \
      cublasOperation_t trans, cublasDiagType_t diag, Int m, Int n, const T* alpha,               \
      const T* const a[], Int lda, T* const b[], Int ldb, Int batch) {                            \
    return trsm(                                                                                  \
        CALL, side, alpha,                                                                        \
        triangle(listed(a, lda), uplo, size_on(side, m, n)).with_diagonal(diag).under(trans),     \
        general(listed(b, ldb), m, n), batch);                                                    \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##geam##W(                                                              \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,    \
      const T* alpha, const T* a, Int lda, const T* beta, const T* b, Int ldb, T* c, Int ldc) {   \
    return geam(CALL, alpha, general({a, lda}, transa, m, n), beta,                               \
                general({b, ldb}, transb, m, n), general({c, ldc}, m, n));                        \
  }                                                                                               \
                                                                                                  \
  cublasStatus_t cublas##P##dgmm##W(cublasHandle_t handle, cublasSideMode_t side, Int m, Int n,   \
                                    const T* a, Int lda, const T* x, Int incx, T* c, Int ldc) {   \
    return dgmm(CALL, side, general({a, lda}, m, n), {x, incx}, general({c, ldc}, m, n));         \
  }

#define DEFINE_REAL_ONLY(P, T, Int, W)                                                             \
  cublasStatus_t cublas##P##dot_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,          \
                                      const T* y, Int incy, T* result) {                           \
    return dot(CALL, n, {x, incx}, {y, incy}, result, Conjugate::no);                              \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##rotm_v2##W(cublasHandle_t handle, Int n, T* x, Int incx, T* y,         \
                                       Int incy, const T* parameters) {                            \
    return rotm(CALL, n, {x, incx}, {y, incy}, parameters);                                        \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##sbmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n, Int k, \
                                       const T* alpha, const T* a, Int lda, const T* x, Int incx,  \
                                       const T* beta, T* y, Int incy) {                            \
    return gemv(CALL, alpha, band_triangle({a, lda}, uplo, n, k).mirrored(Symmetry::symmetric),    \
                {x, incx}, beta, {y, incy});                                                       \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##spmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* a, const T* x, Int incx,           \
                                       const T* beta, T* y, Int incy) {                            \
    return gemv(CALL, alpha, packed_triangle(a, uplo, n).mirrored(Symmetry::symmetric), {x, incx}, \
                beta, {y, incy});                                                                  \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##ger_v2##W(cublasHandle_t handle, Int m, Int n, const T* alpha,         \
                                      const T* x, Int incx, const T* y, Int incy, T* a, Int lda) { \
    return ger(CALL, alpha, vector({x, incx}, m), vector({y, incy}, n).transposed(),               \
               general({a, lda}, m, n));                                                           \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##spr_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,         \
                                      const T* alpha, const T* x, Int incx, T* a) {                \
    return syr(CALL, alpha, {x, incx}, packed_triangle(a, uplo, n).mirrored(Symmetry::symmetric)); \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##spr2_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* x, Int incx, const T* y, Int incy, \
                                       T* a) {                                                     \
    return syr2(CALL, alpha, {x, incx}, {y, incy},                                                 \
                packed_triangle(a, uplo, n).mirrored(Symmetry::symmetric));                        \
  }

#define DEFINE_COMPLEX_ONLY(P, r, T, Real, Int, W)                                                 \
  cublasStatus_t cublas##P##dotu_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,         \
                                       const T* y, Int incy, T* result) {                          \
    return dot(CALL, n, {x, incx}, {y, incy}, result, Conjugate::no);                              \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##dotc_v2##W(cublasHandle_t handle, Int n, const T* x, Int incx,         \
                                       const T* y, Int incy, T* result) {                          \
    return dot(CALL, n, {x, incx}, {y, incy}, result, Conjugate::yes);                             \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##r##scal_v2##W(cublasHandle_t handle, Int n, const Real* alpha, T* x,   \
                                          Int incx) {                                              \
    return scal(CALL, n, alpha, {x, incx});                                                        \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##r##rot_v2##W(cublasHandle_t handle, Int n, T* x, Int incx, T* y,       \
                                         Int incy, const Real* c, const Real* s) {                 \
    return rot(CALL, n, {x, incx}, {y, incy}, c, s);                                               \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##hemv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* a, Int lda, const T* x, Int incx,  \
                                       const T* beta, T* y, Int incy) {                            \
    return gemv(CALL, alpha, triangle({a, lda}, uplo, n).mirrored(Symmetry::hermitian), {x, incx}, \
                beta, {y, incy});                                                                  \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##hbmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n, Int k, \
                                       const T* alpha, const T* a, Int lda, const T* x, Int incx,  \
                                       const T* beta, T* y, Int incy) {                            \
    return gemv(CALL, alpha, band_triangle({a, lda}, uplo, n, k).mirrored(Symmetry::hermitian),    \
                {x, incx}, beta, {y, incy});                                                       \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##hpmv_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* a, const T* x, Int incx,           \
                                       const T* beta, T* y, Int incy) {                            \
    return gemv(CALL, alpha, packed_triangle(a, uplo, n).mirrored(Symmetry::hermitian), {x, incx}, \
                beta, {y, incy});                                                                  \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##geru_v2##W(cublasHandle_t handle, Int m, Int n, const T* alpha,        \
                                       const T* x, Int incx, const T* y, Int incy, T* a,           \
                                       Int lda) {                                                  \
    return ger(CALL, alpha, vector({x, incx}, m), vector({y, incy}, n).transposed(),               \
               general({a, lda}, m, n));                                                           \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##gerc_v2##W(cublasHandle_t handle, Int m, Int n, const T* alpha,        \
                                       const T* x, Int incx, const T* y, Int incy, T* a,           \
                                       Int lda) {                                                  \
    return ger(CALL, alpha, vector({x, incx}, m), vector({y, incy}, n).adjoint(),                  \
               general({a, lda}, m, n));                                                           \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##her_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,         \
                                      const Real* alpha, const T* x, Int incx, T* a, Int lda) {    \
    return syr(CALL, alpha, {x, incx}, triangle({a, lda}, uplo, n).mirrored(Symmetry::hermitian)); \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##hpr_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,         \
                                      const Real* alpha, const T* x, Int incx, T* a) {             \
    return syr(CALL, alpha, {x, incx}, packed_triangle(a, uplo, n).mirrored(Symmetry::hermitian)); \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##her2_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* x, Int incx, const T* y, Int incy, \
                                       T* a, Int lda) {                                            \
    return syr2(CALL, alpha, {x, incx}, {y, incy},                                                 \
                triangle({a, lda}, uplo, n).mirrored(Symmetry::hermitian));                        \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##hpr2_v2##W(cublasHandle_t handle, cublasFillMode_t uplo, Int n,        \
                                       const T* alpha, const T* x, Int incx, const T* y, Int incy, \
                                       T* a) {                                                     \
    return syr2(CALL, alpha, {x, incx}, {y, incy},                                                 \
                packed_triangle(a, uplo, n).mirrored(Symmetry::hermitian));                        \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##gemm3m##W(cublasHandle_t handle, cublasOperation_t transa,             \
                                      cublasOperation_t transb, Int m, Int n, Int k,               \
                                      const T* alpha, const T* a, Int lda, const T* b, Int ldb,    \
                                      const T* beta, T* c, Int ldc) {                              \
    return gemm(CALL, {transa, transb, m, n, k}, alpha, {a, lda}, {b, ldb}, beta, {c, ldc});       \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##hemm_v2##W(                                                            \
      cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, Int m, Int n,           \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const T* beta, T* c, Int ldc) {    \
    return symm(CALL, side, alpha,                                                                 \
                triangle({a, lda}, uplo, size_on(side, m, n)).mirrored(Symmetry::hermitian),       \
                general({b, ldb}, m, n), beta, {c, ldc});                                          \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##herk_v2##W(cublasHandle_t handle, cublasFillMode_t uplo,               \
                                       cublasOperation_t trans, Int n, Int k, const Real* alpha,   \
                                       const T* a, Int lda, const Real* beta, T* c, Int ldc) {     \
    return syrkx(CALL, trans, k, alpha, {a, lda}, {a, lda}, beta,                                  \
                 triangle({c, ldc}, uplo, n).mirrored(Symmetry::hermitian));                       \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##herkx##W(                                                              \
      cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,         \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const Real* beta, T* c, Int ldc) { \
    return syrkx(CALL, trans, k, alpha, {a, lda}, {b, ldb}, beta,                                  \
                 triangle({c, ldc}, uplo, n).mirrored(Symmetry::hermitian));                       \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##her2k_v2##W(                                                           \
      cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,         \
      const T* alpha, const T* a, Int lda, const T* b, Int ldb, const Real* beta, T* c, Int ldc) { \
    return syr2k(CALL, trans, k, alpha, {a, lda}, {b, ldb}, beta,                                  \
                 triangle({c, ldc}, uplo, n).mirrored(Symmetry::hermitian));                       \
  }

#define DEFINE_MIXED(Int, W)                                                                       \
  cublasStatus_t cublasIamaxEx##W(cublasHandle_t handle, Int n, const void* x,                     \
                                  cudaDataType x_type, Int incx, Int* result) {                    \
    return mixed::amax(CALL, n, {{x, x_type}, incx}, result);                                      \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasIaminEx##W(cublasHandle_t handle, Int n, const void* x,                     \
                                  cudaDataType x_type, Int incx, Int* result) {                    \
    return mixed::amin(CALL, n, {{x, x_type}, incx}, result);                                      \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasAsumEx##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type, \
                                 Int incx, void* result, cudaDataType result_type,                 \
                                 cudaDataType execution_type) {                                    \
    return mixed::asum(CALL, n, {{x, x_type}, incx}, {result, result_type}, execution_type);       \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasNrm2Ex##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type, \
                                 Int incx, void* result, cudaDataType result_type,                 \
                                 cudaDataType execution_type) {                                    \
    return mixed::nrm2(CALL, n, {{x, x_type}, incx}, {result, result_type}, execution_type);       \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasDotEx##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type,  \
                                Int incx, const void* y, cudaDataType y_type, Int incy,            \
                                void* result, cudaDataType result_type,                            \
                                cudaDataType execution_type) {                                     \
    return mixed::dot(CALL, n, {{x, x_type}, incx}, {{y, y_type}, incy}, {result, result_type},    \
                      Conjugate::no, execution_type);                                              \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasDotcEx##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type, \
                                 Int incx, const void* y, cudaDataType y_type, Int incy,           \
                                 void* result, cudaDataType result_type,                           \
                                 cudaDataType execution_type) {                                    \
    return mixed::dot(CALL, n, {{x, x_type}, incx}, {{y, y_type}, incy}, {result, result_type},    \
                      Conjugate::yes, execution_type);                                             \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasAxpyEx##W(cublasHandle_t handle, Int n, const void* alpha,                  \
                                 cudaDataType alpha_type, const void* x, cudaDataType x_type,      \
                                 Int incx, void* y, cudaDataType y_type, Int incy,                 \
                                 cudaDataType execution_type) {                                    \
    return mixed::axpy(CALL, n, {alpha, alpha_type}, {{x, x_type}, incx}, {{y, y_type}, incy},     \
                       execution_type);                                                            \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasScalEx##W(cublasHandle_t handle, Int n, const void* alpha,                  \
                                 cudaDataType alpha_type, void* x, cudaDataType x_type, Int incx,  \
                                 cudaDataType execution_type) {                                    \
    return mixed::scal(CALL, n, {alpha, alpha_type}, {{x, x_type}, incx}, execution_type);         \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasCopyEx##W(cublasHandle_t handle, Int n, const void* x, cudaDataType x_type, \
                                 Int incx, void* y, cudaDataType y_type, Int incy) {               \
    return mixed::copy(CALL, n, {{x, x_type}, incx}, {{y, y_type}, incy});                         \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasSwapEx##W(cublasHandle_t handle, Int n, void* x, cudaDataType x_type,       \
                                 Int incx, void* y, cudaDataType y_type, Int incy) {               \
    return mixed::exchange(CALL, n, {{x, x_type}, incx}, {{y, y_type}, incy});                     \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasRotEx##W(cublasHandle_t handle, Int n, void* x, cudaDataType x_type,        \
                                Int incx, void* y, cudaDataType y_type, Int incy, const void* c,   \
                                const void* s, cudaDataType cs_type,                               \
                                cudaDataType execution_type) {                                     \
    return mixed::rot(CALL, n, {{x, x_type}, incx}, {{y, y_type}, incy}, {c, cs_type},             \
                      {s, cs_type}, execution_type);                                               \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasSgemmEx##W(                                                                 \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,     \
      Int k, const float* alpha, const void* a, cudaDataType a_type, Int lda, const void* b,       \
      cudaDataType b_type, Int ldb, const float* beta, void* c, cudaDataType c_type, Int ldc) {    \
    return mixed::gemm(CALL, {transa, transb, m, n, k}, alpha, {{a, a_type}, lda},                 \
                       {{b, b_type}, ldb}, beta, {{c, c_type}, ldc}, CUDA_R_32F);                  \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasCgemmEx##W(cublasHandle_t handle, cublasOperation_t transa,                 \
                                  cublasOperation_t transb, Int m, Int n, Int k,                   \
                                  const cuComplex* alpha, const void* a, cudaDataType a_type,      \
                                  Int lda, const void* b, cudaDataType b_type, Int ldb,            \
                                  const cuComplex* beta, void* c, cudaDataType c_type, Int ldc) {  \
    return mixed::gemm(CALL, {transa, transb, m, n, k}, alpha, {{a, a_type}, lda},                 \
                       {{b, b_type}, ldb}, beta, {{c, c_type}, ldc}, CUDA_C_32F);                  \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasGemmEx##W(                                                                  \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,     \
      Int k, const void* alpha, const void* a, cudaDataType a_type, Int lda, const void* b,        \
      cudaDataType b_type, Int ldb, const void* beta, void* c, cudaDataType c_type, Int ldc,       \
      cublasComputeType_t compute_type, cublasGemmAlgo_t algorithm) {                              \
    return mixed::gemm(CALL, {transa, transb, m, n, k}, alpha, {{a, a_type}, lda},                 \
                       {{b, b_type}, ldb}, beta, {{c, c_type}, ldc}, compute_type, algorithm);     \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasGemmBatchedEx##W(                                                           \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,     \
      Int k, const void* alpha, const void* const a[], cudaDataType a_type, Int lda,               \
      const void* const b[], cudaDataType b_type, Int ldb, const void* beta, void* const c[],      \
      cudaDataType c_type, Int ldc, Int batch, cublasComputeType_t compute_type,                   \
      cublasGemmAlgo_t algorithm) {                                                                \
    return mixed::gemm(CALL, {transa, transb, m, n, k, batch}, alpha, listed(a, a_type, lda),      \
                       listed(b, b_type, ldb), beta, listed(c, c_type, ldc), compute_type,         \
                       algorithm);                                                                 \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublasGemmStridedBatchedEx##W(                                                    \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,     \
      Int k, const void* alpha, const void* a, cudaDataType a_type, Int lda, long long stride_a,   \
      const void* b, cudaDataType b_type, Int ldb, long long stride_b, const void* beta, void* c,  \
      cudaDataType c_type, Int ldc, long long stride_c, Int batch,                                 \
      cublasComputeType_t compute_type, cublasGemmAlgo_t algorithm) {                              \
    return mixed::gemm(CALL, {transa, transb, m, n, k, batch}, alpha,                              \
                       {{a, a_type}, lda, stride_a}, {{b, b_type}, ldb, stride_b}, beta,           \
                       {{c, c_type}, ldc, stride_c}, compute_type, algorithm);                     \
  }

#define DEFINE_NARROW(P, T, Real)                                                                  \
  cublasStatus_t cublas##P##rotg_v2(cublasHandle_t handle, T* a, T* b, Real* c, T* s) {            \
    return rotg(CALL, a, b, c, s);                                                                 \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##tpttr(cublasHandle_t handle, cublasFillMode_t uplo, int n,             \
                                  const T* packed, T* a, int lda) {                                \
    return repack(CALL, packed_triangle(packed, uplo, n), triangle({a, lda}, uplo, n));            \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##trttp(cublasHandle_t handle, cublasFillMode_t uplo, int n, const T* a, \
                                  int lda, T* packed) {                                            \
    return repack(CALL, triangle({a, lda}, uplo, n), packed_triangle(packed, uplo, n));            \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##getrfBatched(cublasHandle_t handle, int n, T* const a[], int lda,      \
                                         int* pivots, int* infos, int batch) {                     \
    return getrf(CALL, general(listed(a, lda), n, n), pivots, infos, batch);                       \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##getrsBatched(cublasHandle_t handle, cublasOperation_t trans, int n,    \
                                         int nrhs, const T* const a[], int lda, const int* pivots, \
                                         T* const b[], int ldb, int* info, int batch) {            \
    return getrs(CALL, trans, general(listed(a, lda), n, n), pivots,                               \
                 general(listed(b, ldb), n, nrhs), info, batch);                                   \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##getriBatched(cublasHandle_t handle, int n, const T* const a[],         \
                                         int lda, const int* pivots, T* const inverse[], int ldi,  \
                                         int* infos, int batch) {                                  \
    return getri(CALL, general(listed(a, lda), n, n), pivots, general(listed(inverse, ldi), n, n), \
                 infos, batch);                                                                    \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##matinvBatched(cublasHandle_t handle, int n, const T* const a[],        \
                                          int lda, T* const inverse[], int ldi, int* infos,        \
                                          int batch) {                                             \
    return matinv(CALL, general(listed(a, lda), n, n), general(listed(inverse, ldi), n, n), infos, \
                  batch);                                                                          \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##geqrfBatched(cublasHandle_t handle, int m, int n, T* const a[],        \
                                         int lda, T* const tau[], int* info, int batch) {          \
    return geqrf(CALL, general(listed(a, lda), m, n), listed(tau, 1), info, batch);                \
  }                                                                                                \
                                                                                                   \
  cublasStatus_t cublas##P##gelsBatched(cublasHandle_t handle, cublasOperation_t trans, int m,     \
                                        int n, int nrhs, T* const a[], int lda, T* const c[],      \
                                        int ldc, int* info, int* infos, int batch) {               \
    return gels(CALL, trans, general(listed(a, lda), m, n), general(listed(c, ldc), m, nrhs),      \
                info, infos, batch);                                                               \
  }

#define DEFINE_NARROW_REAL(P, T)                                                              \
  cublasStatus_t cublas##P##rotmg_v2(cublasHandle_t handle, T* d1, T* d2, T* x1, const T* y1, \
                                     T* parameters) {                                         \
    return rotmg(CALL, d1, d2, x1, y1, parameters);                                           \
  }

// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
// NOLINTNEXTLINE(readability-non-const-parameter): results are written through Array.
CUWELD_BLAS_ROUTINES(DEFINE)
}
