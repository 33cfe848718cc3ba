// The batched QR factorisation, with LAPACK's layout: R on and above the diagonal. Below it, column
// j has the v of the reflection I - tau v v', without the 1 that v has in row j.

#include "libraries/cublas/solve.hpp"

namespace cuweld::emulator::cublas {
namespace {

/// Makes the reflection that clears a column below the diagonal, and returns its tau.
Complex make_reflection(const Matrix& a, Index j) {
  const auto head = a.get<Complex>(j, j);
  double tail_length = 0;
  for (Index i = j + 1; i < a.rows(); ++i) {
    tail_length = std::hypot(tail_length, std::abs(a.get<Complex>(i, j)));
  }
  if (tail_length == 0 && head.imag() == 0) {
    return 0;
  }
  const double diagonal = -std::copysign(std::hypot(std::abs(head), tail_length), head.real());
  a.set(j, j, diagonal);
  for (Index i = j + 1; i < a.rows(); ++i) {
    a.set(i, j, a.get<Complex>(i, j) / (head - diagonal));
  }
  return (diagonal - head) / diagonal;
}

/// Applies the adjoint of the reflection in column j of `a` to the columns of `b` from `first` on.
void reflect(const Matrix& a, Index j, Complex tau, const Matrix& b, Index first) {
  const auto v = [&](Index i) { return i == j ? Complex(1) : a.get<Complex>(i, j); };
  for (Index column = first; column < b.columns(); ++column) {
    Complex along_v = 0;
    for (Index i = j; i < a.rows(); ++i) {
      along_v += std::conj(v(i)) * b.get<Complex>(i, column);
    }
    for (Index i = j; i < a.rows(); ++i) {
      b.set(i, column, b.get<Complex>(i, column) - std::conj(tau) * along_v * v(i));
    }
  }
}

Complex factorise_column(const Matrix& a, Index j) {
  const Complex tau = make_reflection(a, j);
  reflect(a, j, tau, a, j + 1);
  return tau;
}

Matrix item_to_change(const Matrix& batch, Index index) {
  const Matrix item = batch.item(index);
  item.declare(library_reads);
  item.declare(library_writes);
  return item;
}

}  // namespace

cublasStatus_t geqrf(const Call& call, const Matrix& a, const Operand& tau, int* bad_argument,
                     Index batch) {
  if (const cublasStatus_t error = check_numbered(call,
                                                  {{1, if_negative(a.rows())},
                                                   {2, if_negative(a.columns())},
                                                   {4, a.problem},
                                                   {7, if_negative(batch)}},
                                                  bad_argument)) {
    return error;
  }
  if (a.is_empty()) {
    return CUBLAS_STATUS_SUCCESS;
  }
  const Matrix all_taus = vector(tau, std::min(a.rows(), a.columns()));
  return call.queue([=] {
    for (Index i = 0; i < batch; ++i) {
      const Matrix qr = item_to_change(a, i);
      const Matrix taus = all_taus.item(i);
      taus.declare(library_writes);
      for (Index j = 0; j < taus.rows(); ++j) {
        taus.set(j, 0, factorise_column(qr, j));
      }
    }
  });
}

cublasStatus_t gels(const Call& call, cublasOperation_t trans, const Matrix& a, const Matrix& c,
                    int* bad_argument, int* infos, Index batch) {
  // cuBLAS does not count `trans` among the arguments.
  if (const cublasStatus_t error = check_numbered(call,
                                                  {{1, if_negative(a.rows())},
                                                   {2, if_negative(a.columns())},
                                                   {3, if_negative(c.columns())},
                                                   {5, a.problem},
                                                   {7, c.problem},
                                                   {10, if_negative(batch)}},
                                                  bad_argument)) {
    return error;
  }
  if (trans != CUBLAS_OP_N || a.rows() < a.columns()) {
    return call.unsupported();
  }
  if (a.is_empty() || c.is_empty()) {
    return CUBLAS_STATUS_SUCCESS;
  }
  return call.queue([=] {
    const Index unknowns = a.columns();
    for (Index i = 0; i < batch; ++i) {
      const Matrix qr = item_to_change(a, i);
      const Matrix x = item_to_change(c, i);
      for (Index j = 0; j < unknowns; ++j) {
        reflect(qr, j, factorise_column(qr, j), x, 0);
      }
      report(infos, i, first_zero_on_diagonal(qr));
      substitute(triangle(qr.operand, CUBLAS_FILL_MODE_UPPER, unknowns),
                 general(x.operand, unknowns, x.columns()));
    }
  });
}

}  // namespace cuweld::emulator::cublas
