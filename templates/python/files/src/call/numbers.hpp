// The arguments that are numbers. `cuweld update` keeps this file current.
#pragma once

#include <initializer_list>
#include <limits>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "array.hpp"

// A value from Python, which is converted once the kernel's version is known.
class Number {
 public:
  Number(const char* name, nb::handle object) : name_(name), object_(object) {}

  // Raises TypeError or ValueError unless it is a T.
  template <typename T>
  T as() const {
    if (needs_gradient(object_)) {
      throw std::invalid_argument(name_ + std::string(" requires grad, and a number gets none"));
    }
    if constexpr (std::is_same_v<T, bool>) {
      if (!PyBool_Check(object_.ptr())) refuse_type("True or False");
      return object_.is(Py_True);
    } else if constexpr (std::is_integral_v<T>) {
      const nb::object whole = nb::steal(PyNumber_Index(object_.ptr()));
      if (!whole.is_valid()) refuse_type("an integer");
      T value = 0;
      if (!nb::try_cast(whole, value)) refuse_range<T>(name_, nb::str(whole).c_str());
      return value;
    } else {
      double value = 0;
      if (!nb::try_cast(object_, value)) refuse_type("a number");
      return T(value);
    }
  }

  template <typename T>
  [[noreturn]] static void refuse_range(const char* name, const std::string& value) {
    using Limits = std::numeric_limits<T>;
    throw std::invalid_argument(
        name + (" must be from " + std::to_string(Limits::min())) + " to " +
        std::to_string(Limits::max()) + ", not " + value);
  }

 private:
  [[noreturn]] void refuse_type(const std::string& wanted) const {
    PyErr_Clear();
    const std::string given = type_name_of(object_);
    throw nb::type_error((name_ + (" must be " + wanted) + ", not " + given).c_str());
  }

  const char* name_;
  nb::handle object_;
};

// An integer that the shapes name. Arithmetic on it has 64 bits.
class Extent {
 public:
  struct Axis {
    const Array& array;
    size_t number;
  };

  Extent(const char* name, int64_t value) : name_(name), value_(value) {}
  Extent(const char* name, nb::handle object) : Extent(name, Number(name, object).as<int64_t>()) {}
  // For one that only outputs have. If it is left out, it comes from one that was passed.
  Extent(const char* name, nb::handle object, std::initializer_list<Axis> outputs)
      : Extent(object.is_none() ? from_outputs(name, outputs) : Extent(name, object)) {}

  operator int64_t() const { return value_; }

  // Raises ValueError unless the kernel's type can hold it.
  template <typename T>
  T as() const {
    const T narrow = static_cast<T>(value_);
    if (static_cast<int64_t>(narrow) != value_ || (std::is_unsigned_v<T> && value_ < 0)) {
      Number::refuse_range<T>(name_, std::to_string(value_));
    }
    return narrow;
  }

 private:
  static Extent from_outputs(const char* name, std::initializer_list<Axis> outputs) {
    for (const Axis& axis : outputs) {
      if (axis.array.is_present()) return {name, axis.array.extent(axis.number)};
    }
    const std::string output = outputs.begin()->array.name();
    throw nb::type_error(
        ("no input gives the size of " + output + ", so pass " + output + " or " + name).c_str());
  }

  const char* name_;
  int64_t value_;
};

// C and Python round a negative quotient differently, and no shape means either result.
inline void require_division(const char* text, int64_t dividend, int64_t divisor) {
  if (dividend < 0 || divisor < 1) {
    throw std::invalid_argument(
        "the shapes have " + std::string(text) + ", which is " + std::to_string(dividend) + " / " +
        std::to_string(divisor) + " here; " +
        (divisor < 1 ? "the divisor must be 1 or more" : "an array is too small for that"));
  }
}
