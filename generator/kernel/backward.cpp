#include "kernel/backward.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_real(const ValueType& type) {
  return type.family == TypeFamily::real || type.family == TypeFamily::half;
}

class BackwardDeclarer {
 public:
  BackwardDeclarer(const NewKernel& forward, const std::string& body)
      : forward_(forward), kernel_(forward.declaration), body_(body) {
    backward_.name = kernel_.name + "_backward";
    backward_.type_parameter = kernel_.type_parameter;
    std::ranges::copy_if(
        kernel_.types, std::back_inserter(backward_.types),
        [&](const std::string& type) { return is_real(forward.types.find(type)); });
  }

  KernelDeclaration declare() {
    std::vector<KernelParameter> of_outputs;
    std::vector<KernelParameter> of_inputs;
    for (const KernelParameter& parameter : kernel_.parameters) {
      pass_on(parameter);
      if (parameter.is_written() || has_gradient(parameter)) {
        require_shape(parameter);
      }
      if (has_gradient(parameter)) {
        (parameter.is_written() ? of_outputs : of_inputs).push_back(gradient_of(parameter));
      }
    }
    if (of_inputs.empty() || of_outputs.empty()) {
      throw Error(fmt::format("--grad needs a const array of real numbers, and such an array to "
                              "write, and {} has no {}",
                              kernel_.name, of_inputs.empty() ? "such input" : "such output"),
                  "write the result to an array of its own, as in: \"f(const float x[n], float "
                  "y[n], int n)\"");
    }
    leave_out_constants(of_inputs);
    if (backward_.types.empty() && !kernel_.types.empty()) {
      // The template's type is then one of indices or counts, and each version needs its gradient.
      backward_.types = kernel_.types;
    }
    std::ranges::copy(of_outputs, std::back_inserter(backward_.parameters));
    std::ranges::copy(of_inputs, std::back_inserter(backward_.parameters));
    return backward_;
  }

 private:
  [[nodiscard]] bool is_generic(const KernelParameter& parameter) const {
    return parameter.parts().base == kernel_.type_parameter;
  }

  [[nodiscard]] bool has_gradient(const KernelParameter& parameter) const {
    if (!parameter.is_array()) {
      return false;
    }
    return is_generic(parameter) ? !backward_.types.empty() : is_real(forward_.type_of(parameter));
  }

  /// Zeros for these would be a wrong gradient that nobody notices.
  void leave_out_constants(std::vector<KernelParameter>& gradients) const {
    const std::string first = gradients[0].name;
    std::erase_if(gradients, [&](const KernelParameter& gradient) {
      return does_without(body_, gradient.name);
    });
    if (gradients.empty()) {
      throw Error("--grad-body writes the gradient of no input",
                  fmt::format("give {} its value there", first));
    }
  }

  static void require_shape(const KernelParameter& array) {
    if (array.shape.empty()) {
      throw Error(fmt::format("--grad needs the shape of {}", array.name),
                  fmt::format("state it, as in {}[m][n]", array.name));
    }
  }

  /// An output becomes an input. Autograd must then keep it, so it is left out where the body is
  /// known and does not use it.
  void pass_on(KernelParameter parameter) {
    parameter.python_default.clear();
    if (parameter.is_written()) {
      if (does_without(body_, parameter.name)) {
        return;
      }
      parameter.type = "const " + parameter.type;
    }
    backward_.parameters.push_back(parameter);
  }

  /// Many elements add to the gradient of an array of another shape, and a sum in 16 bits would
  /// soon stop growing. Autograd narrows the result.
  [[nodiscard]] std::string element_of_gradient(const KernelParameter& input) const {
    std::string base = input.parts().base;
    if (shape_text(input.shape) == shape_text(forward_.launch.bounds)) {
      return base;
    }
    if (is_generic(input)) {
      return forward_.has_wide_type ? kernel_.wide_type() : base;
    }
    return forward_.type_of(input).family == TypeFamily::half ? "float" : base;
  }

  [[nodiscard]] KernelParameter gradient_of(const KernelParameter& array) const {
    const std::string name = "grad_" + array.name;
    if (kernel_.find(name) != nullptr || has_item(forward_.launch.indices, name)) {
      throw Error(fmt::format("--grad needs the name {} for the gradient of {}", name, array.name),
                  fmt::format("rename {}", name));
    }
    const std::string element =
        array.is_written() ? "const " + array.parts().base : element_of_gradient(array);
    return {element + "*", name, array.shape};
  }

  const NewKernel& forward_;
  const KernelDeclaration& kernel_;
  Tokens body_;
  KernelDeclaration backward_;
};

}  // namespace

bool does_without(const Tokens& backward_body, const std::string& name) {
  return backward_body.size() > 0 && !backward_body.mentions({0, backward_body.size()}, name);
}

KernelRequest backward_request(const NewKernel& forward, const KernelRequest& request) {
  KernelRequest backward{BackwardDeclarer(forward, request.backward_body).declare()};
  std::vector<std::string> ranges;
  ranges.reserve(forward.launch.indices.size());
  for (std::size_t axis = 0; axis < forward.launch.indices.size(); ++axis) {
    ranges.push_back(forward.launch.indices[axis] + ":" + forward.launch.bounds[axis].text());
  }
  backward.over = fmt::format("{}", fmt::join(ranges, ","));
  backward.body = request.backward_body;
  backward.target = forward.targets.target.name;
  backward.is_backward = true;
  return backward;
}

}  // namespace cuweld
