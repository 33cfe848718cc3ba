// The batched LU factorisation, with LAPACK's layout: L below the diagonal, without its ones, and U
// on and above it. At step i, row i was exchanged with row pivots[i], counted from 1.

#include <vector>

#include "libraries/cublas/solve.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator::cublas {
namespace {

template <typename T>
void exchange_rows(const Matrix& a, Index one, Index other) {
  for (Index j = 0; j < a.columns(); ++j) {
    const T held = a.get<T>(one, j);
    a.set(one, j, a.get<T>(other, j));
    a.set(other, j, held);
  }
}

/// Unlike LAPACK, cuBLAS ranks complex pivots by their moduli.
template <typename T>
Index pivot_for(const Matrix& a, Index step) {
  Index best = step;
  for (Index i = step + 1; i < a.rows(); ++i) {
    if (std::abs(a.get<T>(i, step)) > std::abs(a.get<T>(best, step))) {
      best = i;
    }
  }
  return best;
}

template <typename T>
void eliminate(const Matrix& a, Index step) {
  const T pivot = a.get<T>(step, step);
  if (pivot == T()) {
    return;
  }
  for (Index i = step + 1; i < a.rows(); ++i) {
    a.set(i, step, a.get<T>(i, step) / pivot);
  }
  for (Index j = step + 1; j < a.columns(); ++j) {
    const T factor = a.get<T>(step, j);
    for (Index i = step + 1; i < a.rows(); ++i) {
      a.set(i, j, a.get<T>(i, j) - a.get<T>(i, step) * factor);
    }
  }
}

void factorise(const Matrix& a, int* pivots) {
  in_arithmetic_for(a.type(), [&]<typename T>(T) {
    for (Index step = 0; step < a.rows(); ++step) {
      if (pivots != nullptr) {
        const Index row = pivot_for<T>(a, step);
        exchange_rows<T>(a, step, row);
        pivots[step] = static_cast<int>(row + 1);
      }
      eliminate<T>(a, step);
    }
  });
}

enum class Order { forwards, backwards };

void permute(const Matrix& b, const int* pivots, Order order) {
  if (pivots == nullptr) {
    return;
  }
  for (Index step = 0; step < b.rows(); ++step) {
    const Index row = order == Order::forwards ? step : b.rows() - 1 - step;
    if (pivots[row] < 1 || pivots[row] > b.rows()) {
      stop_program("cuBLAS is given a pivot that is not a row of its matrix",
                   "pass the pivots that getrfBatched wrote");
    }
    exchange_rows<Complex>(b, row, pivots[row] - 1);
  }
}

void solve_with_factors(const Matrix& lu, cublasOperation_t trans, const int* pivots,
                        const Matrix& b) {
  const Matrix lower =
      triangle(lu.operand, CUBLAS_FILL_MODE_LOWER, lu.rows()).with_diagonal(CUBLAS_DIAG_UNIT);
  const Matrix upper = triangle(lu.operand, CUBLAS_FILL_MODE_UPPER, lu.rows());
  if (trans == CUBLAS_OP_N) {
    permute(b, pivots, Order::forwards);
    substitute(lower, b);
    substitute(upper, b);
  } else {
    substitute(upper.under(trans), b);
    substitute(lower.under(trans), b);
    permute(b, pivots, Order::backwards);
  }
}

void invert_with_factors(const Matrix& lu, const int* pivots, const Matrix& inverse) {
  inverse.declare(library_writes);
  inverse.for_each_stored([&](Index i, Index j) { inverse.set(i, j, i == j ? 1.0 : 0.0); });
  solve_with_factors(lu, CUBLAS_OP_N, pivots, inverse);
}

/// Declares and returns the pivots of one matrix of the batch.
template <typename Int>
Int* pivots_of(Int* all, Index item, Index size, void (*access)(const Strided&)) {
  if (all == nullptr) {
    return nullptr;
  }
  access(Array(all).from(item * size).memory(size));
  return all + item * size;
}

}  // namespace

cublasStatus_t getrf(const Call& call, const Matrix& a, int* pivots, int* infos, Index batch) {
  if (const cublasStatus_t error = call.check({a.problem, if_negative(batch)})) {
    return error;
  }
  if (a.is_empty()) {
    return CUBLAS_STATUS_SUCCESS;
  }
  return call.queue([=] {
    for (Index i = 0; i < batch; ++i) {
      const Matrix lu = a.item(i);
      lu.declare(library_reads);
      lu.declare(library_writes);
      factorise(lu, pivots_of(pivots, i, a.rows(), library_writes));
      report(infos, i, first_zero_on_diagonal(lu));
    }
  });
}

cublasStatus_t getrs(const Call& call, cublasOperation_t trans, const Matrix& a, const int* pivots,
                     const Matrix& b, int* bad_argument, Index batch) {
  if (const cublasStatus_t error = check_numbered(call,
                                                  {{1, if_no_operation(trans)},
                                                   {2, if_negative(a.rows())},
                                                   {3, if_negative(b.columns())},
                                                   {5, a.problem},
                                                   {8, b.problem},
                                                   {10, if_negative(batch)}},
                                                  bad_argument)) {
    return error;
  }
  if (b.is_empty()) {
    return CUBLAS_STATUS_SUCCESS;
  }
  return call.queue([=] {
    for (Index i = 0; i < batch; ++i) {
      const Matrix lu = a.item(i);
      const Matrix x = b.item(i);
      lu.declare(library_reads);
      x.declare(library_reads);
      x.declare(library_writes);
      solve_with_factors(lu, trans, pivots_of(pivots, i, a.rows(), library_reads), x);
    }
  });
}

cublasStatus_t getri(const Call& call, const Matrix& a, const int* pivots, const Matrix& inverse,
                     int* infos, Index batch) {
  if (const cublasStatus_t error = call.check({a.problem, inverse.problem, if_negative(batch)})) {
    return error;
  }
  if (a.is_empty()) {
    return CUBLAS_STATUS_SUCCESS;
  }
  return call.queue([=] {
    for (Index i = 0; i < batch; ++i) {
      const Matrix lu = a.item(i);
      lu.declare(library_reads);
      report(infos, i, first_zero_on_diagonal(lu));
      invert_with_factors(lu, pivots_of(pivots, i, a.rows(), library_reads), inverse.item(i));
    }
  });
}

cublasStatus_t matinv(const Call& call, const Matrix& a, const Matrix& inverse, int* infos,
                      Index batch) {
  constexpr Index largest = 32;
  const Index size = a.rows();
  if (const cublasStatus_t error =
          call.check({a.problem, inverse.problem, if_negative(batch),
                      problem_if(size > largest, "the matrices have more than 32 rows")})) {
    return error;
  }
  if (a.is_empty()) {
    return CUBLAS_STATUS_SUCCESS;
  }
  return call.queue([=] {
    std::vector<Complex> room(size * size);
    std::vector<int> pivots(size);
    const Matrix lu = general({{room.data(), a.type()}, size}, size, size);
    for (Index item = 0; item < batch; ++item) {
      const Matrix given = a.item(item);
      given.declare(library_reads);
      lu.for_each_stored([&](Index i, Index j) { lu.set(i, j, given.get<Complex>(i, j)); });
      factorise(lu, pivots.data());
      report(infos, item, first_zero_on_diagonal(lu));
      invert_with_factors(lu, pivots.data(), inverse.item(item));
    }
  });
}

}  // namespace cuweld::emulator::cublas
