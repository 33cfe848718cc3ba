// What differs between PyTorch, CuPy and the other libraries of arrays. Each is reached through
// Python, so the module links to none of them. `cuweld update` keeps this file current.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

#include "dtype.hpp"

using View = nb::ndarray<nb::ro>;

// An array's library, found from its type so that nothing is imported for it.
enum class Library { none, pytorch, cupy, numpy, jax, tensorflow, other };

inline Library find_library(nb::handle type) {
  if (!nb::hasattr(type, "__dlpack__")) return Library::none;
  for (const nb::handle base : nb::object(type.attr("__mro__"))) {
    const std::string module = nb::str(nb::object(base.attr("__module__"))).c_str();
    const std::string package = module.substr(0, module.find('.'));
    if (module == "torch") return Library::pytorch;
    if (package == "cupy") return Library::cupy;
    if (module == "numpy") return Library::numpy;
    if (package == "jax" || package == "jaxlib") return Library::jax;
    if (package == "tensorflow") return Library::tensorflow;
  }
  return Library::other;
}

inline Library library_of(nb::handle object) {
  static std::unordered_map<PyObject*, Library> known;
  const nb::handle type = object.type();
  if (const auto found = known.find(type.ptr()); found != known.end()) return found->second;
  const Library library = find_library(type);
  // The type is kept alive, or another could come to have its address.
  known.emplace(type.inc_ref().ptr(), library);
  return library;
}

// The parts of PyTorch that each call needs. Looking them up takes longer than calling them.
struct PyTorch {
  nb::object module = nb::module_::import_("torch");
  nb::object is_grad_enabled = module.attr("is_grad_enabled");
  // None before PyTorch 2.1.
  nb::object increment_version =
      nb::getattr(nb::module_::import_("torch.autograd.graph"), "increment_version", nb::none());
  // Tensor.__dlpack__ takes ten times as long, and refuses a tensor that requires grad.
  nb::object to_dlpack = nb::module_::import_("torch.utils.dlpack").attr("to_dlpack");
  // This is private, though Triton relies on it too. The public way takes longer than a launch.
  nb::object raw_stream = nb::getattr(module.attr("_C"), "_cuda_getCurrentRawStream", nb::none());
  nb::object requires_grad = nb::steal(PyUnicode_InternFromString("requires_grad"));
  nb::object new_empty = nb::steal(PyUnicode_InternFromString("new_empty"));
};

inline const PyTorch& pytorch() {
  // It is never destroyed, since Python ends before static variables do. A static's own guard
  // could deadlock with the GIL, which an import may release.
  static const PyTorch* parts = nullptr;
  if (parts == nullptr) parts = new PyTorch;
  return *parts;
}

// Whether autograd would have to record what is done with this object.
inline bool needs_gradient(nb::handle object) {
  return library_of(object) == Library::pytorch &&
         nb::getattr(object, pytorch().requires_grad).is(Py_True) &&
         pytorch().is_grad_enabled().is(Py_True);
}

// The stream that the library's own work on this device goes to. 0 where that is not known.
inline std::uintptr_t current_stream(Library library, int device) {
  if (library == Library::pytorch) {
    const PyTorch& torch = pytorch();
    if (!torch.raw_stream.is_none()) return nb::cast<std::uintptr_t>(torch.raw_stream(device));
    const nb::object stream = torch.module.attr("cuda").attr("current_stream")(device);
    return nb::cast<std::uintptr_t>(stream.attr("cuda_stream"));
  }
  if (library == Library::cupy) {
    const nb::object stream = nb::module_::import_("cupy.cuda").attr("get_current_stream")(device);
    return nb::cast<std::uintptr_t>(stream.attr("ptr"));
  }
  return 0;
}

inline bool has_known_stream(Library library) {
  return library == Library::pytorch || library == Library::cupy;
}

// The array's memory, or a view that is not valid. Nothing here waits for a stream.
inline View view_of(Library library, nb::handle array) {
  nb::object source = nb::borrow(array);
  if (library == Library::pytorch) {
    source = pytorch().to_dlpack(array);
  } else if (library == Library::cupy) {
    source = array.attr("__dlpack__")(nb::arg("stream") = -1);
  }
  View view;
  nb::try_cast(source, view, false);
  return view;
}

// Whether the memory holds the values themselves. PyTorch can keep a minus sign beside them, but
// only in a tensor that is either not contiguous or has one element.
inline bool has_hidden_sign(Library library, nb::handle array, const View& view) {
  return library == Library::pytorch && view.size() == 1 && array.attr("is_neg")().is(Py_True);
}

// Why a kernel may not write to the array, or null if it may.
inline const char* objection_to_writing(Library library, nb::handle array) {
  if (library == Library::jax) return "is read-only, as every JAX array is";
  if (library == Library::tensorflow) return "is read-only, as every TensorFlow tensor is";
  nb::ndarray<> writable;
  const bool is_writable = has_known_stream(library) || nb::try_cast(array, writable, false);
  return is_writable ? nullptr : "is read-only";
}

// Tells autograd, which would otherwise use the new values where it had saved the old ones.
inline void mark_as_changed(Library library, nb::handle array) {
  if (library != Library::pytorch) return;
  if (pytorch().increment_version.is_none()) {
    array.attr("view")(-1).attr("narrow")(0, 0, 0).attr("zero_")();
  } else {
    pytorch().increment_version(array);
  }
}

// A C-contiguous copy, or an object that is not valid if we know no way to make one.
inline nb::object copy_of(Library library, nb::handle array) {
  if (library == Library::pytorch) {
    const nb::object contiguous = pytorch().module.attr("contiguous_format");
    return array.attr("clone")(nb::arg("memory_format") = contiguous);
  }
  const bool has_copy = library == Library::cupy || library == Library::numpy;
  return has_copy ? array.attr("copy")("C") : nb::object();
}

// A new array of the same library and device as `like`, or an object that is not valid if we know
// no way to make one. Its elements may be anything.
inline nb::object new_array(
    Library library, nb::handle like, Dtype its_dtype, nb::handle shape, Dtype dtype) {
  if (library == Library::pytorch) {
    const PyTorch& torch = pytorch();
    if (dtype == its_dtype) return like.attr(torch.new_empty)(shape);
    const nb::object type = torch.module.attr(name_of(dtype).c_str());
    return like.attr(torch.new_empty)(shape, nb::arg("dtype") = type);
  }
  nb::object type = nb::str(name_of(dtype).c_str());
  if (like.is_valid() && dtype == its_dtype) type = like.attr("dtype");
  if (library == Library::cupy) return nb::module_::import_("cupy").attr("empty")(shape, type);
  if (library == Library::numpy) return nb::module_::import_("numpy").attr("empty")(shape, type);
  if (!nb::hasattr(like, "__array_namespace__")) return {};
  // The array API standard, which JAX follows. Nobody else has seen the array when we write to it.
  const nb::object functions = like.attr("__array_namespace__")();
  return functions.attr("zeros")(
      shape, nb::arg("dtype") = functions.attr(name_of(dtype).c_str()),
      nb::arg("device") = like.attr("device"));
}
