// What a call needs of PyTorch. It is reached through Python, so the module does not link to it.
// `cuweld update` keeps this file current.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "view.hpp"

inline nb::object tuple_of(const std::vector<int64_t>& numbers) {
  nb::object tuple = nb::steal(PyTuple_New(static_cast<Py_ssize_t>(numbers.size())));
  if (!tuple.is_valid()) throw nb::python_error();
  Py_ssize_t at = 0;
  for (const int64_t number : numbers) {
    PyTuple_SetItem(tuple.ptr(), at++, nb::int_(number).release().ptr());
  }
  return tuple;
}

// A launch takes about 4 microseconds, and so does each of PyTorch's usual ways to describe a
// tensor, to name its stream and to make a new one. Each has a quick way here, and the usual one
// for a version of PyTorch that lacks it.
class PyTorch {
 public:
  static const PyTorch& get() {
    // It is never destroyed, since Python ends before static variables do. A static's own guard
    // could deadlock with the GIL, which an import may release.
    static const PyTorch* only = nullptr;
    if (only == nullptr) only = new PyTorch;
    return *only;
  }

  bool needs_gradient(nb::handle tensor) const {
    return nb::getattr(tensor, requires_grad_).is(Py_True) && is_grad_enabled_().is(Py_True);
  }

  std::uintptr_t current_stream(int device) const {
    if (!raw_stream_.is_none()) return nb::cast<std::uintptr_t>(raw_stream_(device));
    const nb::object stream = module_.attr("cuda").attr("current_stream")(device);
    return nb::cast<std::uintptr_t>(stream.attr("cuda_stream"));
  }

  View view_of(nb::handle tensor) const {
    // Tensor.__dlpack__ would refuse a tensor that requires grad.
    if (describe_ == nullptr) return View(to_dlpack_(tensor));
    nb::dlpack::dltensor description;
    if (describe_(tensor.ptr(), &description) != 0) throw nb::python_error();
    return View(description);
  }

  // Autograd would otherwise use the new values where it had saved the old ones.
  void mark_as_changed(nb::handle tensor) const {
    if (increment_version_.is_none()) {
      tensor.attr("view")(-1).attr("narrow")(0, 0, 0).attr("zero_")();
    } else {
      increment_version_(tensor);
    }
  }

  nb::object copy_of(nb::handle tensor) const {
    return tensor.attr("clone")(nb::arg("memory_format") = module_.attr("contiguous_format"));
  }

  // The device of `like` must be the current one.
  nb::object new_tensor(
      nb::handle like, const View& its_view, const std::vector<int64_t>& shape, Dtype dtype) const {
    const nb::object type = dtype == its_view.dtype()
                                ? nb::getattr(like, dtype_)
                                : nb::getattr(module_, name_of(dtype).c_str());
    // A subclass of Tensor may want its results to be of its own class.
    const bool is_plain = like.type().is(tensor_class_);
    if (is_plain && its_view.device_type() == nb::device::cuda::value && !empty_cuda_.is_none()) {
      return empty_cuda_(tuple_of(shape), tuple_of(contiguous_strides(shape)), type);
    }
    return like.attr("new_empty")(tuple_of(shape), nb::arg("dtype") = type);
  }

 private:
  using Describe = int (*)(void* tensor, nb::dlpack::dltensor* description);

  // The start of DLPack's table of C functions, as version 1 lays it out.
  struct ExchangeTable {
    uint32_t major_version;
    uint32_t minor_version;
    const void* older_table;
    const void* functions_that_own_tensors[3];
    Describe describe;
  };

  static Describe find_describe(nb::handle tensor_class) {
    const char* const name = "dlpack_exchange_api";
    const nb::object capsule = nb::getattr(tensor_class, "__dlpack_c_exchange_api__", nb::none());
    if (!PyCapsule_IsValid(capsule.ptr(), name)) return nullptr;
    const auto* table = static_cast<ExchangeTable*>(PyCapsule_GetPointer(capsule.ptr(), name));
    return table->major_version == 1 ? table->describe : nullptr;
  }

  static std::vector<int64_t> contiguous_strides(const std::vector<int64_t>& shape) {
    std::vector<int64_t> strides(shape.size(), 1);
    for (size_t axis = shape.size() - 1; axis > 0; --axis) {
      strides[axis - 1] = strides[axis] * std::max<int64_t>(shape[axis], 1);
    }
    return strides;
  }

  // Such as torch.a.b for {"a", "b"}. None if this version has no such thing.
  nb::object find(std::initializer_list<const char*> path) const {
    nb::object found = module_;
    for (const char* name : path) found = nb::getattr(found, name, nb::none());
    return found;
  }

  // Looking these up takes longer than calling them.
  nb::object module_ = nb::module_::import_("torch");
  nb::object tensor_class_ = module_.attr("Tensor");
  nb::object is_grad_enabled_ = module_.attr("is_grad_enabled");
  nb::object to_dlpack_ = nb::module_::import_("torch.utils.dlpack").attr("to_dlpack");
  nb::object increment_version_ = find({"autograd", "graph", "increment_version"});
  Describe describe_ = find_describe(tensor_class_);
  // These two are private, though the code that torch.compile writes calls them too.
  nb::object raw_stream_ = find({"_C", "_cuda_getCurrentRawStream"});
  nb::object empty_cuda_ = find({"_C", "_dynamo", "guards", "_empty_strided_cuda"});
  nb::object requires_grad_ = nb::steal(PyUnicode_InternFromString("requires_grad"));
  nb::object dtype_ = nb::steal(PyUnicode_InternFromString("dtype"));
};
