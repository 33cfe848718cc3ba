#include "libraries/cublas/products.hpp"

#include <variant>

#include "libraries/cublas/multiply.hpp"

namespace cuweld::emulator::cublas {
namespace {

/// An argument of the call, or the constant that stands for one that the routine does not have.
using Factor = std::variant<Array, double>;

Problem if_missing(const Factor& factor) {
  const Array* const argument = std::get_if<Array>(&factor);
  return argument != nullptr ? if_null(*argument) : nullptr;
}

Scalar scalar_for(const Call& call, const Factor& factor) {
  const Array* const argument = std::get_if<Array>(&factor);
  return argument != nullptr ? call.scalar(*argument) : std::get<double>(factor);
}

cublasStatus_t queue(const Call& call, const Product& all, const Factor& alpha, const Factor& beta,
                     Index batch = 1) {
  if (const cublasStatus_t error =
          call.check({all.a.problem, all.b.problem, all.c.problem, if_negative(batch)})) {
    return error;
  }
  if (all.c.is_empty() || batch == 0) {
    return CUBLAS_STATUS_SUCCESS;
  }
  if (const cublasStatus_t error = call.check({if_missing(alpha), if_missing(beta)})) {
    return error;
  }
  return call.queue([all, batch, alpha = scalar_for(call, alpha), beta = scalar_for(call, beta)] {
    for (Index i = 0; i < batch; ++i) {
      multiply({all.a.item(i), all.b.item(i), all.c.item(i), all.adds_mirror_image}, alpha, beta);
    }
  });
}

Matrix mirror_image(const Matrix& matrix, Symmetry symmetry) {
  return symmetry == Symmetry::hermitian ? matrix.adjoint() : matrix.transposed();
}

/// a b', for a symmetric or Hermitian `c`.
Product outer_product(const Matrix& a, const Matrix& b, const Matrix& c) {
  return {a, mirror_image(b, c.symmetry), c};
}

cublasStatus_t queue_from_side(const Call& call, cublasSideMode_t side, const Factor& alpha,
                               const Matrix& a, const Matrix& b, const Factor& beta,
                               const Operand& c) {
  if (const cublasStatus_t error = call.check({if_no_side(side)})) {
    return error;
  }
  Product product{a, b, general(c, b.rows(), b.columns())};
  if (side == CUBLAS_SIDE_RIGHT) {
    std::swap(product.a, product.b);
  }
  return queue(call, product, alpha, beta);
}

Product rank_k_product(cublasOperation_t trans, Index k, const Operand& a, const Operand& b,
                       const Matrix& c) {
  if (trans == CUBLAS_OP_T || trans == CUBLAS_OP_C) {
    // The symmetry of `c` decides between these two, whichever is given.
    trans = c.symmetry == Symmetry::hermitian ? CUBLAS_OP_C : CUBLAS_OP_T;
  }
  return outer_product(general(a, trans, c.rows(), k), general(b, trans, c.rows(), k), c);
}

}  // namespace

cublasStatus_t gemv(const Call& call, const Array& alpha, const Matrix& a, const Operand& x,
                    const Array& beta, const Operand& y, Index batch) {
  // Unlike gemm, this does not scale its result when the matrix is empty, nor check more of it.
  if (a.is_empty()) {
    return call.check({if_negative(std::min(a.rows(), a.columns()))});
  }
  return queue(call, {a, vector(x, a.columns()), vector(y, a.rows())}, alpha, beta, batch);
}

cublasStatus_t trmv(const Call& call, const Matrix& a, const Operand& x) {
  return queue(call, {a, vector(x, a.rows()), vector(x, a.rows())}, 1.0, 0.0);
}

cublasStatus_t ger(const Call& call, const Array& alpha, const Matrix& column, const Matrix& row,
                   const Matrix& a) {
  return queue(call, {column, row, a}, alpha, 1.0);
}

cublasStatus_t syr(const Call& call, const Array& alpha, const Operand& x, const Matrix& a) {
  return queue(call, outer_product(vector(x, a.rows()), vector(x, a.rows()), a), alpha, 1.0);
}

cublasStatus_t syr2(const Call& call, const Array& alpha, const Operand& x, const Operand& y,
                    const Matrix& a) {
  Product product = outer_product(vector(x, a.rows()), vector(y, a.rows()), a);
  product.adds_mirror_image = true;
  return queue(call, product, alpha, 1.0);
}

cublasStatus_t gemm(const Call& call, const GemmShape& shape, const Array& alpha, const Operand& a,
                    const Operand& b, const Array& beta, const Operand& c) {
  const auto [transa, transb, m, n, k, batch] = shape;
  return queue(call, {general(a, transa, m, k), general(b, transb, k, n), general(c, m, n)}, alpha,
               beta, batch);
}

cublasStatus_t symm(const Call& call, cublasSideMode_t side, const Array& alpha, const Matrix& a,
                    const Matrix& b, const Array& beta, const Operand& c) {
  return queue_from_side(call, side, alpha, a, b, beta, c);
}

cublasStatus_t trmm(const Call& call, cublasSideMode_t side, const Array& alpha, const Matrix& a,
                    const Matrix& b, const Operand& c) {
  return queue_from_side(call, side, alpha, a, b, 0.0, c);
}

cublasStatus_t syrkx(const Call& call, cublasOperation_t trans, Index k, const Array& alpha,
                     const Operand& a, const Operand& b, const Array& beta, const Matrix& c) {
  return queue(call, rank_k_product(trans, k, a, b, c), alpha, beta);
}

cublasStatus_t syr2k(const Call& call, cublasOperation_t trans, Index k, const Array& alpha,
                     const Operand& a, const Operand& b, const Array& beta, const Matrix& c) {
  Product product = rank_k_product(trans, k, a, b, c);
  product.adds_mirror_image = true;
  return queue(call, product, alpha, beta);
}

}  // namespace cuweld::emulator::cublas
