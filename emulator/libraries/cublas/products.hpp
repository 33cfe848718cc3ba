#pragma once

#include "libraries/cublas/matrix.hpp"

// The routines of levels 2 and 3 that multiply, by family. Each is named after one of its members,
// and the shapes of its matrices tell the members apart.
namespace cuweld::emulator::cublas {

/// y = alpha a x + beta y
cublasStatus_t gemv(const Call& call, const Array& alpha, const Matrix& a, const Operand& x,
                    const Array& beta, const Operand& y, Index batch = 1);
/// x = a x
cublasStatus_t trmv(const Call& call, const Matrix& a, const Operand& x);
/// a += alpha column row
cublasStatus_t ger(const Call& call, const Array& alpha, const Matrix& column, const Matrix& row,
                   const Matrix& a);
/// a += alpha x x', where x' is the transpose or the adjoint, as suits the symmetry of `a`.
cublasStatus_t syr(const Call& call, const Array& alpha, const Operand& x, const Matrix& a);
/// a += alpha x y' + (alpha x y')'
cublasStatus_t syr2(const Call& call, const Array& alpha, const Operand& x, const Operand& y,
                    const Matrix& a);

struct GemmShape {
  cublasOperation_t transa;
  cublasOperation_t transb;
  Index m;
  Index n;
  Index k;
  Index batch = 1;
};

/// c = alpha a b + beta c
cublasStatus_t gemm(const Call& call, const GemmShape& shape, const Array& alpha, const Operand& a,
                    const Operand& b, const Array& beta, const Operand& c);
/// c = alpha a b + beta c, or with `a` on the right.
cublasStatus_t symm(const Call& call, cublasSideMode_t side, const Array& alpha, const Matrix& a,
                    const Matrix& b, const Array& beta, const Operand& c);
/// c = alpha a b, or with `a` on the right.
cublasStatus_t trmm(const Call& call, cublasSideMode_t side, const Array& alpha, const Matrix& a,
                    const Matrix& b, const Operand& c);
/// c = alpha a b' + beta c, where `a` and `b` have k columns once `trans` is applied.
cublasStatus_t syrkx(const Call& call, cublasOperation_t trans, Index k, const Array& alpha,
                     const Operand& a, const Operand& b, const Array& beta, const Matrix& c);
/// c = alpha a b' + (alpha a b')' + beta c
cublasStatus_t syr2k(const Call& call, cublasOperation_t trans, Index k, const Array& alpha,
                     const Operand& a, const Operand& b, const Array& beta, const Matrix& c);

/// The size of a square matrix that multiplies one of m by n from that side.
constexpr Index size_on(cublasSideMode_t side, Index m, Index n) {
  return side == CUBLAS_SIDE_LEFT ? m : n;
}

}  // namespace cuweld::emulator::cublas
