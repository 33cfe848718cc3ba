// The types of an array's elements. `cuweld update` keeps this file current.
#pragma once

#include <nanobind/ndarray.h>

#include <string>
#include <type_traits>

// Only a kernel that uses these includes their headers, which are slow to compile.
struct __half;
struct __nv_bfloat16;

namespace nb = nanobind;

using Dtype = nb::dlpack::dtype;

template <typename T>
constexpr Dtype dtype_of() {
  using Code = nb::dlpack::dtype_code;
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, __half>) {
    return {static_cast<uint8_t>(Code::Float), 16, 1};
  } else if constexpr (std::is_same_v<Plain, __nv_bfloat16>) {
    return {static_cast<uint8_t>(Code::Bfloat), 16, 1};
  } else {
    return nb::dtype<Plain>();
  }
}

// As PyTorch, CuPy and NumPy call it.
inline std::string name_of(Dtype type) {
  if (type == dtype_of<bool>()) return "bool";
  const char* const families[] = {"int", "uint", "float", "opaque", "bfloat", "complex"};
  return (type.code < 6 ? families[type.code] : "float") + std::to_string(type.bits);
}
