// `cuweld update` keeps this file current.
#include "call.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Otherwise a later check of the last error would report it again.
  // CUDA never returns this error. The wrapper of a backward kernel does, until it has a body.
  if (status == cudaErrorNotYetImplemented) {
    PyErr_SetString(
        PyExc_NotImplementedError,
        "the backward kernel has no body yet: in its .cu file, write one in place of "
        "the line with #define, and build again");
    throw nb::python_error();
  }
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) {
    throw std::runtime_error(
        "this machine has no NVIDIA driver. To run the kernels on the CPU, install this package "
        "from its source with CUWELD_EMULATE=1 before pip");
  }
  throw std::runtime_error(cudaGetErrorString(status));
}

// Such as "float32, float64 or float16".
std::string choice_of(const std::vector<Dtype>& dtypes, const std::vector<size_t>& versions) {
  std::vector<std::string> names;
  for (const size_t version : versions) {
    const std::string name = name_of(dtypes[version]);
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  }
  std::string text = names[0];
  for (size_t at = 1; at < names.size(); ++at) {
    text += (at + 1 == names.size() ? " or " : ", ") + names[at];
  }
  return text;
}

}  // namespace

Call::~Call() {
  if (previous_device_) cudaSetDevice(*previous_device_);
}

bool Call::is_emulated() {
#ifdef __CUWELD_EMULATOR__
  return true;
#else
  return false;
#endif
}

Array& Call::input(const char* name, nb::handle object, const char* shape) {
  Array& array = arrays_.emplace_back(name, shape, false);
  add(array, object);
  if (!array.is_flat()) replace_with_copy(array, "must be C-contiguous");
  return array;
}

Array& Call::output(const char* name, nb::handle object, const char* shape, Start start) {
  Array& array = arrays_.emplace_back(name, shape, true);
  array.is_overwritten_ = start == overwritten;
  if (object.is_none() && !array.declared_shape_.empty()) return array;
  add(array, object);
  if (const char* objection = objection_to_writing(array.library_, object)) array.refuse(objection);
  if (!array.is_flat()) array.refuse("must be C-contiguous, since the kernel writes to it");
  return array;
}

void Call::add(Array& array, nb::handle object) {
  if (needs_gradient(object)) {
    array.refuse(
        "requires grad, and this call cannot give a gradient; pass " + std::string(array.name()) +
        ".detach(), or call it under torch.no_grad()");
  }
  array.take(object);
  array.require_declared_rank();
  if (first_ == nullptr) {
    first_ = &array;
    if (array.is_on_gpu()) use_device_of(array);
  } else if (array.device() != first_->device()) {
    array.refuse(
        "is not on the same device as " + std::string(first_->name()) + ": it must be on " +
        first_->device_name() + ", not on " + array.device_name());
  } else if (array.library_ != first_->library_) {
    wait_for_library_of(array);
  }
}

void Call::use_device_of(const Array& first) {
  if (is_emulated()) {
    first.refuse(
        "must be on the CPU, not on " + first.device_name() +
        ", since this package was built for the emulator");
  }
  int current = 0;
  check(cudaGetDevice(&current));
  if (current != first.device()) {
    check(cudaSetDevice(first.device()));
    previous_device_ = current;
  }
  if (stream_) return;
  stream_ = current_stream(first.library_, first.device());
  waits_for_kernel_ = !has_known_stream(first.library_);
}

// A library makes, fills and frees its arrays in the order of its own stream. Where the kernel is
// on another, it starts after that stream's work, and the call returns only when it has ended.
void Call::wait_for_library_of(const Array& array) {
  if (!array.is_on_gpu()) return;
  const std::uintptr_t its_stream = current_stream(array.library_, array.device());
  if (its_stream == stream_ && has_known_stream(array.library_)) return;
  check(cudaStreamSynchronize(reinterpret_cast<cudaStream_t>(its_stream)));
  waits_for_kernel_ = true;
}

void Call::replace_with_copy(Array& array, const std::string& otherwise) {
  const nb::object copy = copy_of(array.library_, array.object_);
  if (!copy.is_valid()) array.refuse(otherwise);
  array.take(copy);
  wait_for_library_of(array);
}

size_t Call::choose_version(size_t count) const {
  std::vector<size_t> versions(count);
  std::iota(versions.begin(), versions.end(), 0);
  const Array* decided_by = nullptr;
  for (const Array& array : arrays_) {
    if (!array.is_present()) continue;
    const Dtype given = array.view_.dtype();
    const auto differs = [&](size_t version) { return array.dtypes_[version] != given; };
    if (std::all_of(versions.begin(), versions.end(), differs)) {
      std::string wanted = choice_of(array.dtypes_, versions);
      if (decided_by != nullptr && array.dtypes_ == decided_by->dtypes_) {
        wanted += ", as " + std::string(decided_by->name()) + " has";
      }
      const std::string dtypes = " must have dtype " + wanted + ", not " + name_of(given);
      throw nb::type_error((array.name() + dtypes).c_str());
    }
    const auto rejected = std::remove_if(versions.begin(), versions.end(), differs);
    if (rejected != versions.end()) decided_by = &array;
    versions.erase(rejected, versions.end());
  }
  return versions[0];
}

// A kernel with shapes takes it that nothing overlaps what it writes. As in NumPy, an input that
// does is read as it was before the call.
void Call::separate_from_outputs(Array& array) {
  for (const Array& other : arrays_) {
    const bool is_output = other.is_written_ && !other.declared_shape_.empty();
    if (&other == &array || !is_output || !other.is_present() || !array.overlaps(other)) continue;
    const std::string objection = "must not share memory with " + std::string(other.name());
    if (array.is_written_) array.refuse(objection);
    if (array.is_on_gpu()) replace_with_copy(array, objection);
  }
}

void Call::allocate(Array& array, Dtype dtype) {
  const std::vector<int64_t>& shape = array.new_shape_;
  nb::object made;
  if (first_ == nullptr || first_->library_ == Library::numpy) {
    if (name_of(dtype) == "bfloat16") {
      throw nb::type_error("NumPy has no bfloat16, so pass PyTorch tensors");
    }
    made = new_array(Library::numpy, nb::handle(), View(), shape, dtype);
  } else {
    made = new_array(first_->library_, first_->object_, first_->view_, shape, dtype);
  }
  if (!made.is_valid()) array.refuse("must be passed, since this library's arrays cannot be made");
  array.take(made);
  // JAX gives 32 bits in place of 64, unless it is told otherwise.
  if (array.view_.dtype() != dtype) {
    array.refuse("must have dtype " + name_of(dtype) + ", which its library does not allow");
  }
  array.is_new_ = true;
  wait_for_library_of(array);
}

void Call::put_on_device(Array& array) {
  const size_t bytes = array.view_.nbytes();
  void* const data = array.view_.data();
  array.device_data_ = data;
  if (bytes == 0) return;
  if (array.is_on_gpu()) {
    if (array.is_new_ && !array.is_overwritten_) check(cudaMemsetAsync(data, 0, bytes, stream()));
    return;
  }
  check(cudaMalloc(&array.device_data_, bytes));
  array.device_copy_.reset(array.device_data_);
  if (array.is_new_) {
    // With every bit set a float is NaN, so a test shows an element that was not overwritten.
    check(cudaMemsetAsync(array.device_data_, array.is_overwritten_ ? 0xff : 0, bytes, stream()));
  } else {
    check(cudaMemcpyAsync(array.device_data_, data, bytes, cudaMemcpyHostToDevice, stream()));
  }
}

void Call::prepare(size_t version) {
  for (Array& array : arrays_) {
    if (array.is_present()) separate_from_outputs(array);
  }
  for (Array& array : arrays_) {
    if (!array.is_present()) allocate(array, array.dtypes_[version]);
    put_on_device(array);
  }
}

void Call::finish(cudaError_t launch) {
  check(launch);
  for (const Array& array : arrays_) {
    if (array.is_written_ && !array.is_new_) mark_as_changed(array.library_, array.object_);
    waits_for_kernel_ = waits_for_kernel_ || array.device_copy_ != nullptr;
  }
  if (!waits_for_kernel_) return;
  const nb::gil_scoped_release unlocked;
  for (const Array& array : arrays_) {
    if (array.is_written_ && array.device_copy_ != nullptr) {
      void* const host = array.view_.data();
      const size_t bytes = array.view_.nbytes();
      check(cudaMemcpyAsync(host, array.device_data_, bytes, cudaMemcpyDeviceToHost, stream()));
    }
  }
  check(cudaStreamSynchronize(stream()));
}

nb::object Call::outputs() const {
  std::vector<nb::handle> shaped;
  for (const Array& array : arrays_) {
    if (array.is_written_ && !array.declared_shape_.empty()) shaped.push_back(array.object_);
  }
  if (shaped.empty()) return nb::none();
  if (shaped.size() == 1) return nb::borrow(shaped[0]);
  nb::list all;
  for (const nb::handle output : shaped) all.append(output);
  return nb::tuple(all);
}

size_t Call::common_size() const {
  if (first_ == nullptr) throw std::logic_error("common_size() needs an array");
  for (const Array& array : arrays_) {
    if (!array.is_present()) continue;
    const int64_t* const wanted = first_->view_.shape_ptr();
    const int64_t* const given = array.view_.shape_ptr();
    if (!std::equal(wanted, wanted + first_->view_.ndim(), given, given + array.view_.ndim())) {
      array.refuse(
          "differs in shape from " + std::string(first_->name()) + ": it must have " +
          first_->shape() + ", not " + array.shape());
    }
  }
  return first_->view_.size();
}

size_t Call::within_arrays(long long n) const {
  for (const Array& array : arrays_) {
    if (n < 0 || array.view_.size() < static_cast<size_t>(n)) {
      array.refuse(
          "has no " + std::to_string(n) + " elements: it has " +
          std::to_string(array.view_.size()) +
          ". If that is enough, declare the kernel with shapes, as in float x[m][n]");
    }
  }
  return static_cast<size_t>(n);
}
