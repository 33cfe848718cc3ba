#include "kernel/python_call.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/python_names.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// For blur(const float x[n + 2 * r], float y[n], int n, int r), no input gives either extent. No
/// output gives r, so the caller passes it, and then x gives n.
class ExtentSolver {
 public:
  explicit ExtentSolver(const KernelDeclaration& kernel) {
    std::vector<std::string> named;
    for (const KernelParameter& parameter : kernel.parameters) {
      for (std::size_t number = 0; number < parameter.shape.size(); ++number) {
        (parameter.is_written() ? of_outputs_ : of_inputs_).push_back({&parameter, number});
        std::ranges::copy(parameter.shape[number].names(), std::back_inserter(named));
      }
    }
    for (const KernelParameter& parameter : kernel.parameters) {
      if (has_item(named, parameter.name)) {
        unknown_.push_back(parameter.name);
        if (!parameter.python_default.empty()) {
          settle({parameter.name, ExtentSource::Kind::caller});
        }
      }
    }
  }

  std::vector<ExtentSource> solve() {
    take_from_inputs();
    for (const std::string& name : std::vector(unknown_)) {
      if (output_axes_that_are(name).empty()) {
        settle({name, ExtentSource::Kind::caller});
      }
    }
    take_from_inputs();
    while (!unknown_.empty()) {
      settle(
          {unknown_[0], ExtentSource::Kind::caller_or_output, output_axes_that_are(unknown_[0])});
      take_from_inputs();
    }
    return sources_;
  }

 private:
  static const Extent& extent_at(const ArrayAxis& axis) { return axis.array->shape[axis.number]; }

  void settle(ExtentSource source) {
    std::erase(unknown_, source.name);
    sources_.push_back(std::move(source));
  }

  [[nodiscard]] std::vector<ArrayAxis> output_axes_that_are(const std::string& name) const {
    std::vector<ArrayAxis> axes = of_outputs_;
    std::erase_if(axes, [&](const ArrayAxis& axis) { return extent_at(axis).text() != name; });
    return axes;
  }

  /// Whether the axis had one unknown extent, which it gave.
  bool take_from(const ArrayAxis& axis) {
    std::vector<std::string> names = extent_at(axis).names();
    std::erase_if(names, [&](const std::string& name) { return !has_item(unknown_, name); });
    if (names.size() != 1) {
      return false;
    }
    std::optional<Extent> value = extent_at(axis).solved_for(names[0], Extent(axis_length));
    if (!value) {
      return false;
    }
    settle({names[0], ExtentSource::Kind::input, {axis}, std::move(value)});
    return true;
  }

  /// An axis that is an extent itself goes before one that has arithmetic.
  void take_from_inputs() {
    for (const ArrayAxis& axis : of_inputs_) {
      if (!extent_at(axis).is_compound()) {
        take_from(axis);
      }
    }
    bool has_found_one = true;
    while (has_found_one) {
      has_found_one =
          std::ranges::any_of(of_inputs_, [&](const ArrayAxis& axis) { return take_from(axis); });
    }
  }

  std::vector<ArrayAxis> of_inputs_;
  std::vector<ArrayAxis> of_outputs_;
  std::vector<std::string> unknown_;
  std::vector<ExtentSource> sources_;
};

}  // namespace

PythonCall choose_python_call(const KernelDeclaration& kernel) {
  PythonCall call;
  call.extents = ExtentSolver(kernel).solve();
  std::vector<const KernelParameter*> outputs;
  for (const KernelParameter& parameter : kernel.parameters) {
    const auto source = std::ranges::find(call.extents, parameter.name, &ExtentSource::name);
    const ExtentSource::Kind kind =
        source != call.extents.end() ? source->kind : ExtentSource::Kind::caller;
    if (parameter.is_stream() || kind == ExtentSource::Kind::input) {
      continue;
    }
    if (parameter.is_written() && kernel.has_shapes()) {
      outputs.push_back(&parameter);
    } else if (kind == ExtentSource::Kind::caller_or_output) {
      call.optional.push_back(&parameter);
    } else {
      call.required.push_back(&parameter);
      // By position, these would now be in another order than the declaration's.
      std::ranges::copy(call.optional, std::back_inserter(call.keywords));
      call.optional.clear();
    }
  }
  std::ranges::copy(outputs, std::back_inserter(call.keywords));
  return call;
}

std::string describe_python_call(const std::string& name, const PythonCall& call) {
  std::vector<std::string> items;
  items.reserve(call.required.size() + call.optional.size() + call.keywords.size() + 1);
  for (const KernelParameter* const parameter : call.required) {
    const std::string& value = parameter->python_default;
    items.push_back(python_name(parameter->name) + (value.empty() ? "" : "=" + value));
  }
  for (const KernelParameter* const parameter : call.optional) {
    items.push_back(python_name(parameter->name) + "=None");
  }
  if (!call.keywords.empty()) {
    items.emplace_back("*");
  }
  for (const KernelParameter* const parameter : call.keywords) {
    const bool must_be_passed = parameter->is_array() && parameter->shape.empty();
    items.push_back(python_name(parameter->name) + (must_be_passed ? "" : "=None"));
  }
  return fmt::format("{}({})", python_name(name), fmt::join(items, ", "));
}

}  // namespace cuweld
