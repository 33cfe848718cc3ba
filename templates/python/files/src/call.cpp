#include "call.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace {

using Array = nb::ndarray<nb::ro>;

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Otherwise a later check of the last error would report it again.
  int driver = 0;
  cudaDriverGetVersion(&driver);
  throw std::runtime_error(
      driver == 0 ? "this machine has no NVIDIA driver" : cudaGetErrorString(status));
}

std::string name_of(nb::dlpack::dtype type) {
  const char* const families[] = {"int", "uint", "float", "opaque", "bfloat", "complex", "bool"};
  return (type.code < 7 ? families[type.code] : "type") + std::to_string(type.bits);
}

bool is_contiguous(const Array& array) {
  int64_t expected = 1;
  for (size_t axis = array.ndim(); axis-- > 0; expected *= array.shape_ptr()[axis]) {
    if (array.shape(axis) > 1 && array.stride(axis) != expected) return array.size() == 0;
  }
  return true;
}

bool is_on_gpu(const Array& array) {
  const int device = array.device_type();
  return device == nb::device::cuda::value || device == nb::device::cuda_managed::value;
}

// The array's library is loaded already, so looking it up imports nothing.
std::uintptr_t current_stream(nb::handle array) {
  const nb::dict modules = nb::module_::import_("sys").attr("modules");
  if (modules.contains("torch") && nb::isinstance(array, modules["torch"].attr("Tensor"))) {
    const nb::object stream = modules["torch"].attr("cuda").attr("current_stream")();
    return nb::cast<std::uintptr_t>(stream.attr("cuda_stream"));
  }
  if (modules.contains("cupy") && nb::isinstance(array, modules["cupy"].attr("ndarray"))) {
    const nb::object stream = modules["cupy"].attr("cuda").attr("get_current_stream")();
    return nb::cast<std::uintptr_t>(stream.attr("ptr"));
  }
  return 0;
}

Array view_of(const std::string& name, nb::handle object, bool is_written) {
  if (nb::getattr(object, "requires_grad", nb::none()).is(nb::bool_(true))) {
    throw std::invalid_argument(name + " requires grad; pass " + name + ".detach()");
  }
  Array array;
  if (!nb::hasattr(object, "__dlpack__") || !nb::try_cast(object, array, false)) {
    throw nb::type_error((name + " must be a PyTorch, CuPy or NumPy array of numbers").c_str());
  }
  if (nb::ndarray<> writable; is_written && !nb::try_cast(object, writable, false)) {
    throw std::invalid_argument(name + " is read-only");
  }
  if (!is_contiguous(array)) throw std::invalid_argument(name + " must be C-contiguous");
  if (!is_on_gpu(array) && array.device_type() != nb::device::cpu::value) {
    throw std::invalid_argument(name + " must be on a CUDA device or on the CPU");
  }
  return array;
}

}  // namespace

Call::~Call() {
  if (previous_device_) cudaSetDevice(*previous_device_);
}

void* Call::add(const char* name, nb::handle object, nb::dlpack::dtype type, bool is_written) {
  const Array array = view_of(name, object, is_written);
  if (array.dtype() != type) {
    const std::string types = " must have dtype " + name_of(type) + ", not ";
    throw nb::type_error((name + types + name_of(array.dtype())).c_str());
  }
  arguments_.push_back({name, array, is_written, nullptr});
  const Argument& first = arguments_.front();
  if (is_on_gpu(array) != is_on_gpu(first.array) || array.device_id() != first.array.device_id()) {
    throw std::invalid_argument(name + std::string(" is not on the same device as ") + first.name);
  }

  if (is_on_gpu(array)) {
    if (!previous_device_) check(cudaGetDevice(&previous_device_.emplace()));
    check(cudaSetDevice(array.device_id()));
    if (!stream_) stream_ = current_stream(object);
    return const_cast<void*>(array.data());
  }
  void* copy = nullptr;
  check(cudaMalloc(&copy, array.nbytes()));
  arguments_.back().copy.reset(copy);
  check(cudaMemcpyAsync(copy, array.data(), array.nbytes(), cudaMemcpyHostToDevice, stream()));
  return copy;
}

size_t Call::common_size() const {
  const Argument& first = arguments_.at(0);
  const int64_t* shape = first.array.shape_ptr();
  for (const Argument& other : arguments_) {
    const int64_t* its = other.array.shape_ptr();
    if (!std::equal(shape, shape + first.array.ndim(), its, its + other.array.ndim())) {
      throw std::invalid_argument(other.name + std::string(" differs in shape from ") + first.name);
    }
  }
  return first.array.size();
}

size_t Call::within_arrays(long long n) const {
  for (const Argument& argument : arguments_) {
    if (n < 0 || argument.array.size() < static_cast<size_t>(n)) {
      throw std::invalid_argument(argument.name + (" has no " + std::to_string(n) + " elements"));
    }
  }
  return static_cast<size_t>(n);
}

void Call::finish(cudaError_t launch) {
  check(launch);
  const nb::gil_scoped_release unlocked;
  for (const auto& [name, array, is_written, copy] : arguments_) {
    if (copy && is_written) {
      void* host = const_cast<void*>(array.data());
      check(cudaMemcpyAsync(host, copy.get(), array.nbytes(), cudaMemcpyDeviceToHost, stream()));
    }
    if (copy) check(cudaStreamSynchronize(stream()));
  }
}
