#pragma once

#include <cuda_runtime_api.h>
#include <nanobind/ndarray.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

namespace nb = nanobind;

// Takes the arrays of one call from Python to a kernel and back.
class Call {
 public:
  // A cudaStream_t as Python libraries show it. By default, the current one of the arrays' library.
  using Stream = std::optional<std::uintptr_t>;

  explicit Call(Stream stream) : stream_(stream) {}
  Call(const Call&) = delete;
  ~Call();

  // The array's elements in device memory. Raises TypeError or ValueError if it does not fit.
  template <typename T>
  T* array(const char* name, nb::handle object) {
    const nb::dlpack::dtype type = nb::dtype<std::remove_const_t<T>>();
    return static_cast<T*>(add(name, object, type, !std::is_const_v<T>));
  }

  // The number of elements. Raises ValueError unless all the arrays have one shape.
  size_t common_size() const;
  // Returns `n`. Raises ValueError if any array has fewer elements.
  size_t within_arrays(long long n) const;
  cudaStream_t stream() const { return reinterpret_cast<cudaStream_t>(stream_.value_or(0)); }

  // Raises RuntimeError if the launch failed, and copies results back to arrays on the host.
  void finish(cudaError_t launch);

 private:
  struct Free {
    void operator()(void* memory) const { cudaFree(memory); }
  };
  struct Argument {
    const char* name;
    nb::ndarray<nb::ro> array;
    bool is_written;
    std::unique_ptr<void, Free> copy;
  };

  void* add(const char* name, nb::handle object, nb::dlpack::dtype type, bool is_written);

  Stream stream_;
  std::vector<Argument> arguments_;
  std::optional<int> previous_device_;
};
