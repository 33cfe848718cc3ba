// Takes the arguments of one call from Python to a kernel and back. `cuweld update` keeps this
// file current.
#pragma once

#include <cuda_runtime_api.h>
#include <nanobind/ndarray.h>

#include <cstdint>
#include <list>
#include <optional>
#include <tuple>
#include <type_traits>

#include "call/array.hpp"
#include "call/numbers.hpp"

// A binding names its arrays, works out the extents, states the shapes, and then calls run():
//
//   Call call(stream);
//   Array& x = call.input("x", x_object, "[n]");
//   Array& y = call.output("y", y_object, "[n + 1]");
//   const Extent n("n", x.extent(0));
//   y.expect({n + 1});
//   return call.run(std::make_tuple(pad_float, pad_double), x, y, n, call.stream());
class Call {
 public:
  // A cudaStream_t as Python libraries show it. By default, the current one of the arrays' library.
  using Stream = std::optional<std::uintptr_t>;
  // What a new output holds when the kernel starts. `overwritten` saves zeroing it, and is right
  // only for a kernel that sets every element and reads none.
  enum Start { zeroed, overwritten };

  explicit Call(Stream stream) : stream_(stream) {}
  Call(const Call&) = delete;
  ~Call();

  // Whether kernels run on the CPU, in cuweld's emulator.
  static bool is_emulated();

  // These raise TypeError or ValueError if the object does not fit. An output with a shape may be
  // None, and is then allocated.
  Array& input(const char* name, nb::handle object, const char* shape = "");
  Array& output(const char* name, nb::handle object, const char* shape = "", Start start = zeroed);

  cudaStream_t stream() const { return reinterpret_cast<cudaStream_t>(stream_.value_or(0)); }

  // Calls the first wrapper that takes the arrays' dtypes. Each argument is an Array, a Number, an
  // Extent or the stream. Returns the outputs that have a shape: None, one, or a tuple.
  template <typename... Wrappers, typename... Arguments>
  nb::object run(std::tuple<Wrappers...> versions, Arguments&&... arguments) {
    for (Array& array : arrays_) array.dtypes_.reserve(sizeof...(Wrappers));
    std::apply([&](auto... wrappers) { (note_dtypes(wrappers, arguments...), ...); }, versions);
    const size_t chosen = choose_version(sizeof...(Wrappers));
    prepare(chosen);
    size_t version = 0;
    const auto launch_if_chosen = [&](auto wrapper) {
      if (version++ == chosen) finish(launch(wrapper, arguments...));
    };
    std::apply([&](auto... wrappers) { (launch_if_chosen(wrappers), ...); }, versions);
    return outputs();
  }

  // The rest is for a binding that calls its wrapper itself.

  // The array's elements in device memory. It is written to unless T is const.
  template <typename T>
  T* array(const char* name, nb::handle object) {
    Array& added = std::is_const_v<T> ? input(name, object) : output(name, object);
    added.dtypes_ = {dtype_of<T>()};
    choose_version(1);
    put_on_device(added);
    return static_cast<T*>(added.device_data_);
  }

  // The number of elements. Raises ValueError unless all the arrays have one shape.
  size_t common_size() const;
  // Returns `n`. Raises ValueError if any array has fewer elements.
  size_t within_arrays(long long n) const;
  // Raises RuntimeError if the launch failed, and copies results back to arrays on the host.
  void finish(cudaError_t launch);

 private:
  template <typename Parameter, typename Argument>
  static void note_dtype(Argument& argument) {
    if constexpr (std::is_same_v<Argument, Array>) {
      argument.dtypes_.push_back(dtype_of<std::remove_pointer_t<Parameter>>());
    }
  }

  template <typename... Parameters, typename... Arguments>
  static void note_dtypes(cudaError_t (*)(Parameters...), Arguments&... arguments) {
    (note_dtype<Parameters>(arguments), ...);
  }

  template <typename Parameter, typename Argument>
  static Parameter converted(const Argument& argument) {
    if constexpr (std::is_same_v<Argument, Array>) {
      return static_cast<Parameter>(argument.device_data_);
    } else if constexpr (std::is_same_v<Argument, Number> || std::is_same_v<Argument, Extent>) {
      return argument.template as<Parameter>();
    } else {
      return argument;
    }
  }

  template <typename... Parameters, typename... Arguments>
  static cudaError_t launch(cudaError_t (*wrapper)(Parameters...), const Arguments&... arguments) {
    // Braces convert from left to right, so the first wrong argument is the one that is reported.
    return std::apply(wrapper, std::tuple<Parameters...>{converted<Parameters>(arguments)...});
  }

  void add(Array& array, nb::handle object);
  void use_device_of(const Array& first);
  void wait_for_library_of(const Array& array);
  void replace_with_copy(Array& array, const std::string& otherwise);
  size_t choose_version(size_t count) const;
  void separate_from_outputs(Array& array);
  void allocate(Array& array, Dtype dtype);
  void put_on_device(Array& array);
  void prepare(size_t version);
  nb::object outputs() const;

  Stream stream_;
  // A list, since bindings keep references to its items.
  std::list<Array> arrays_;
  // The first array that was passed, which decides the device, the stream and the library.
  const Array* first_ = nullptr;
  std::optional<int> previous_device_;
  bool waits_for_kernel_ = false;
};
