// What differs between PyTorch, CuPy and the other libraries of arrays. Each is reached through
// Python, so the module links to none of them. `cuweld update` keeps this file current.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "pytorch.hpp"
#include "view.hpp"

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

// Whether autograd would have to record what is done with this object.
inline bool needs_gradient(nb::handle object) {
  return library_of(object) == Library::pytorch && PyTorch::get().needs_gradient(object);
}

// The stream that the library's own work on this device goes to. 0 where that is not known.
inline std::uintptr_t current_stream(Library library, int device) {
  if (library == Library::pytorch) return PyTorch::get().current_stream(device);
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
  if (library == Library::pytorch) return PyTorch::get().view_of(array);
  if (library == Library::cupy) return View(array.attr("__dlpack__")(nb::arg("stream") = -1));
  return View(array);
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

inline void mark_as_changed(Library library, nb::handle array) {
  if (library == Library::pytorch) PyTorch::get().mark_as_changed(array);
}

// A C-contiguous copy, or an object that is not valid if we know no way to make one.
inline nb::object copy_of(Library library, nb::handle array) {
  if (library == Library::pytorch) return PyTorch::get().copy_of(array);
  const bool has_copy = library == Library::cupy || library == Library::numpy;
  return has_copy ? array.attr("copy")("C") : nb::object();
}

// A new array of the same library and device as `like`, or an object that is not valid if we know
// no way to make one. Its elements may be anything.
inline nb::object new_array(
    Library library, nb::handle like, const View& its_view, const std::vector<int64_t>& extents,
    Dtype dtype) {
  if (library == Library::pytorch) return PyTorch::get().new_tensor(like, its_view, extents, dtype);
  const nb::object shape = tuple_of(extents);
  nb::object type = nb::str(name_of(dtype).c_str());
  if (like.is_valid() && dtype == its_view.dtype()) type = like.attr("dtype");
  if (library == Library::cupy) return nb::module_::import_("cupy").attr("empty")(shape, type);
  if (library == Library::numpy) return nb::module_::import_("numpy").attr("empty")(shape, type);
  if (!nb::hasattr(like, "__array_namespace__")) return {};
  // The array API standard, which JAX follows. Nobody else has seen the array when we write to it.
  const nb::object functions = like.attr("__array_namespace__")();
  return functions.attr("zeros")(
      shape, nb::arg("dtype") = functions.attr(name_of(dtype).c_str()),
      nb::arg("device") = like.attr("device"));
}
