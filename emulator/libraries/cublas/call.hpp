#pragma once

#include <functional>
#include <initializer_list>

#include "libraries/cublas/context.hpp"
#include "libraries/numbers.hpp"

namespace cuweld::emulator::cublas {

using namespace algebra;

/// What is wrong with an argument, or null.
using Problem = const char*;

constexpr Problem problem_if(bool condition, Problem problem) {
  return condition ? problem : nullptr;
}
constexpr Problem if_negative(Index size) { return problem_if(size < 0, "a size is negative"); }
inline Problem if_null(const Array& array) {
  return problem_if(array.start() == nullptr, "a pointer is null");
}

/// One call of a routine.
struct Call {
  cublasHandle_t handle;
  const char* name;

  /// Success, or the status for a null handle or for the first problem, which is also printed.
  [[nodiscard]] cublasStatus_t check(std::initializer_list<Problem> problems = {}) const;
  /// The status for a mix of number types that cuBLAS does not have.
  [[nodiscard]] cublasStatus_t unsupported() const;

  [[nodiscard]] bool has_scalars_on_device() const {
    return handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE;
  }
  [[nodiscard]] Scalar scalar(const Array& place) const { return {place, has_scalars_on_device()}; }

  [[nodiscard]] cublasStatus_t queue(std::function<void()> work) const;
  /// Queues work that gives one number. If that is for the host, it also waits for the stream.
  [[nodiscard]] cublasStatus_t queue_for(const Array& result, std::function<Complex()> work) const;
};

}  // namespace cuweld::emulator::cublas
