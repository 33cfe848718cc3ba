#include "libraries/cublas/solve.hpp"

#include <vector>

namespace cuweld::emulator::cublas {
namespace {

/// Goes through `a` in the order of its memory. A stored column is a column of the system, which
/// is taken out of the unknowns to come, or else a row, which gathers those that are known.
template <typename T>
void substitute_in_vector(const Matrix& a, std::vector<T>& x) {
  const Index size = a.rows();
  const bool goes_down = a.is_upper == a.is_transposed;
  for (Index step = 0; step < size; ++step) {
    const Index j = goes_down ? step : size - 1 - step;
    const Rows stored = a.rows_in(j);
    const Rows others = a.is_upper ? Rows{stored.first, j} : Rows{j + 1, stored.end};
    T unknown = x[j];
    if (a.is_transposed) {
      for (Index i = others.first; i < others.end; ++i) {
        unknown -= a.get<T>(j, i) * x[i];
      }
    }
    if (!a.has_unit_diagonal) {
      unknown /= a.get<T>(j, j);
    }
    if (!a.is_transposed) {
      for (Index i = others.first; i < others.end; ++i) {
        x[i] -= a.get<T>(i, j) * unknown;
      }
    }
    x[j] = unknown;
  }
}

void solve(const Matrix& a, const Matrix& b, const Scalar& alpha) {
  if (alpha.get<Complex>() == Complex()) {
    b.declare(library_writes);
    b.for_each_stored([&](Index i, Index j) { b.set(i, j, 0.0); });
    return;
  }
  a.declare(library_reads);
  b.declare(library_reads);
  b.declare(library_writes);
  substitute(a, b, alpha);
}

}  // namespace

void substitute(const Matrix& a, const Matrix& b, const Scalar& alpha) {
  in_arithmetic_for(b.type(), [&]<typename T>(T) {
    const T factor = alpha.get<T>();
    std::vector<T> x(b.rows());
    for (Index column = 0; column < b.columns(); ++column) {
      for (Index row = 0; row < b.rows(); ++row) {
        x[row] = factor * b.get<T>(row, column);
      }
      substitute_in_vector(a, x);
      for (Index row = 0; row < b.rows(); ++row) {
        b.set(row, column, x[row]);
      }
    }
  });
}

cublasStatus_t trsv(const Call& call, const Matrix& a, const Operand& x) {
  const Matrix b = vector(x, a.rows());
  if (const cublasStatus_t error = call.check({a.problem, b.problem})) {
    return error;
  }
  return call.queue([=] { solve(a, b, 1.0); });
}

cublasStatus_t trsm(const Call& call, cublasSideMode_t side, const Array& alpha, const Matrix& a,
                    const Matrix& b, Index batch) {
  if (const cublasStatus_t error = call.check(
          {if_no_side(side), a.problem, b.problem, if_null(alpha), if_negative(batch)})) {
    return error;
  }
  if (b.is_empty()) {
    return CUBLAS_STATUS_SUCCESS;
  }
  return call.queue([=, alpha = call.scalar(alpha)] {
    for (Index i = 0; i < batch; ++i) {
      if (side == CUBLAS_SIDE_LEFT) {
        solve(a.item(i), b.item(i), alpha);
      } else {
        solve(a.item(i).transposed(), b.item(i).transposed(), alpha);
      }
    }
  });
}

cublasStatus_t check_numbered(const Call& call, std::initializer_list<Numbered> arguments,
                              int* bad_argument) {
  if (const cublasStatus_t error = call.check({if_null(bad_argument)})) {
    return error;
  }
  for (const Numbered& argument : arguments) {
    if (argument.problem != nullptr) {
      *bad_argument = -argument.place;
      return call.check({argument.problem});
    }
  }
  *bad_argument = 0;
  return CUBLAS_STATUS_SUCCESS;
}

int first_zero_on_diagonal(const Matrix& a) {
  for (int i = 0; i < a.columns(); ++i) {
    if (a.get<Complex>(i, i) == Complex()) {
      return i + 1;
    }
  }
  return 0;
}

void report(int* infos, Index item, int info) {
  if (infos != nullptr) {
    library_writes({infos + item, sizeof info});
    infos[item] = info;
  }
}

}  // namespace cuweld::emulator::cublas
