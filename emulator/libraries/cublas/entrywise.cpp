#include "libraries/cublas/entrywise.hpp"

namespace cuweld::emulator::cublas {
namespace {

Problem if_overwritten(const Matrix& source, const Matrix& result) {
  const bool is_in_place = source.operand.array.start() == result.operand.array.start();
  return problem_if(
      is_in_place && (source.is_transposed || source.operand.step != result.operand.step),
      "a matrix that is also the result is transposed, or has another leading dimension");
}

template <typename T>
void add(T alpha, const Matrix& a, T beta, const Matrix& b, const Matrix& c) {
  if (alpha != T()) {
    a.declare(library_reads);
  }
  if (beta != T()) {
    b.declare(library_reads);
  }
  c.declare(library_writes);
  c.for_each_stored([&](Index i, Index j) {
    T value = alpha != T() ? alpha * a.get<T>(i, j) : T();
    if (beta != T()) {
      value += beta * b.get<T>(i, j);
    }
    c.set(i, j, value);
  });
}

}  // namespace

cublasStatus_t geam(const Call& call, const Array& alpha, const Matrix& a, const Array& beta,
                    const Matrix& b, const Matrix& c) {
  if (const cublasStatus_t error =
          call.check({a.problem, b.problem, c.problem, if_null(alpha), if_null(beta),
                      if_overwritten(a, c), if_overwritten(b, c)})) {
    return error;
  }
  return call.queue([a, b, c, alpha = call.scalar(alpha), beta = call.scalar(beta)] {
    in_arithmetic_for(c.type(),
                      [&]<typename T>(T) { add(alpha.get<T>(), a, beta.get<T>(), b, c); });
  });
}

cublasStatus_t dgmm(const Call& call, cublasSideMode_t side, const Matrix& a, const Operand& x,
                    const Matrix& c) {
  if (const cublasStatus_t error = call.check({if_no_side(side), a.problem, c.problem})) {
    return error;
  }
  if (c.is_empty()) {
    return CUBLAS_STATUS_SUCCESS;
  }
  const bool scales_rows = side == CUBLAS_SIDE_LEFT;
  const Matrix diagonal = vector(x, scales_rows ? c.rows() : c.columns());
  return call.queue([=] {
    a.declare(library_reads);
    diagonal.declare(library_reads);
    c.declare(library_writes);
    in_arithmetic_for(c.type(), [&]<typename T>(T) {
      c.for_each_stored([&](Index i, Index j) {
        c.set(i, j, a.get<T>(i, j) * diagonal.get<T>(scales_rows ? i : j, 0));
      });
    });
  });
}

cublasStatus_t repack(const Call& call, const Matrix& from, const Matrix& to) {
  if (const cublasStatus_t error = call.check({from.problem, to.problem})) {
    return error;
  }
  return call.queue([=] {
    from.declare(library_reads);
    to.declare(library_writes);
    to.for_each_stored([&](Index i, Index j) { to.set(i, j, from.get<Complex>(i, j)); });
  });
}

}  // namespace cuweld::emulator::cublas
