#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/declaration.hpp"

// What a Python caller passes to a kernel, and where the other extents come from.
namespace cuweld {

struct ArrayAxis {
  const KernelParameter* array;
  std::size_t number;
};

struct ExtentSource {
  enum class Kind {
    /// It is worked out from an axis of an input.
    input,
    /// The caller must pass it.
    caller,
    /// The caller passes it, or else an output that has it.
    caller_or_output,
  };

  std::string name;
  Kind kind;
  /// The one axis of an input, or each axis of an output that is this extent.
  std::vector<ArrayAxis> axes = {};
  /// For an input: the extent in terms of earlier ones and of `axis_length`.
  std::optional<Extent> value = {};
};

/// What stands for the length of the axis in an ExtentSource's value. It is no name in C.
inline constexpr const char* axis_length = "#";

struct PythonCall {
  /// Each may use those before it.
  std::vector<ExtentSource> extents;
  /// The parameters that must be passed, in their order.
  std::vector<const KernelParameter*> required;
  /// The extents that may follow those, by position or by name.
  std::vector<const KernelParameter*> optional;
  /// The parameters that can only be passed by name.
  std::vector<const KernelParameter*> keywords;
};

/// A declaration without shapes has every parameter passed. The result points into `kernel`.
PythonCall choose_python_call(const KernelDeclaration& kernel);

/// Such as "gemm(a, b, *, c=None)".
std::string describe_python_call(const std::string& name, const PythonCall& call);

}  // namespace cuweld
