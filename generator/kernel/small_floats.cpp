#include "kernel/small_floats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/subscripts.hpp"
#include "source/global_names.hpp"
#include "support/edits.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

class Widener {
 public:
  Widener(const std::string& body, const KernelDeclaration& kernel, const std::string& narrow)
      : tokens_(body),
        edits_(body),
        type_(narrow),
        wide_(narrow == kernel.type_parameter ? kernel.wide_type() : "float") {
    for (const KernelParameter& parameter : kernel.parameters) {
      if (parameter.parts().base == type_) {
        (parameter.is_array() ? arrays_ : values_).push_back(parameter.name);
      }
    }
  }

  std::string result() {
    for (Index at = 0; at < tokens_.size(); ++at) {
      if (tokens_.is_any(at - 1, ". -> ::")) {
        continue;
      }
      if (tokens_[at] == type_) {
        widen_type(at);
      } else if (has_item(arrays_, tokens_[at].text) && tokens_[at + 1] == "[") {
        widen_value({at, tokens_.after(at + 1)});
      } else if (has_item(values_, tokens_[at].text)) {
        widen_value({at, at + 1});
      }
    }
    return edits_.result();
  }

 private:
  /// A pointer or a reference refers to memory, which stays as narrow as it is.
  void widen_type(Index at) {
    Index next = at + 1;
    bool is_pointer = false;
    bool is_reference = false;
    for (; tokens_.is_any(next, "const * & __restrict__"); ++next) {
      is_pointer = is_pointer || tokens_[next] == "*";
      is_reference = is_reference || tokens_[next] == "&";
    }
    if (is_pointer) {
      arrays_.emplace_back(tokens_[next].text);
    } else if (is_reference) {
      values_.emplace_back(tokens_[next].text);
    } else if (tokens_[at - 2] != "sizeof" &&
               (tokens_[at - 1] != "<" || tokens_[at - 2] == "static_cast")) {
      edits_.replace(tokens_[at].text, wide_);
    }
  }

  /// As in float(x[i]), (float)x[i], T(x[i]) and static_cast<float>(x[i]), or in `T v = x[i];`.
  [[nodiscard]] bool is_converted(Span value) const {
    const std::string types = "float double " + type_;
    const Index before = value.first - 1;
    if (tokens_[before] == "(" && tokens_[value.end] == ")") {
      return tokens_.is_any(before - 1, types) ||
             (tokens_[before - 1] == ">" && tokens_.is_any(before - 2, types) &&
              tokens_[before - 3] == "<");
    }
    if (tokens_[before] == "=" && tokens_.is_any(value.end, "; ,")) {
      return tokens_[before - 2] != "auto";
    }
    return tokens_[before] == ")" && tokens_.is_any(before - 1, types) &&
           tokens_[before - 2] == "(";
  }

  /// A function of the project may take a reference, as swap(x[i], y[i]) would. Only a call that is
  /// a statement by itself is taken for such a one.
  [[nodiscard]] bool may_be_passed_by_reference(Span value) const {
    if (!tokens_.is_any(value.first - 1, "( ,") || !tokens_.is_any(value.end, ") ,")) {
      return false;
    }
    const Index close = tokens_.find_outside(value.end, ")");
    const Index function = tokens_.partner(close) - 1;
    return tokens_[close + 1] == ";" &&
           (function == 0 || tokens_.is_any(function - 1, "; { } )")) &&
           !is_global_name(std::string(tokens_[function].text));
  }

  /// Whether naming the value twice is the same as naming it once.
  [[nodiscard]] bool has_no_effects(Span value) const {
    for (Index at = value.first; at < value.end; ++at) {
      const bool is_call = tokens_[at + 1] == "(" && matches(tokens_[at].text, R"(^\w)") &&
                           !tokens_.is_any(at, "min max int int64_t size_t");
      if (is_call || tokens_.is_any(at, "++ -- = += -=")) {
        return false;
      }
    }
    return true;
  }

  /// `x *= a` would first round `a` to 16 bits, where 65536 is already infinite. Before CUDA 12.2,
  /// older GPUs lack the operator too. So it becomes `x = Wide<T>(x) * a`.
  void widen_update(Span value) {
    const Span operand = {value.end + 1, tokens_.find_outside(value.end, "; , ) ]")};
    if (!has_no_effects(value) || operand.end <= operand.first || operand.end >= tokens_.size()) {
      return;
    }
    const std::string_view sign = tokens_[value.end].text;
    edits_.replace(sign, fmt::format("= {}({}) {}", wide_, tokens_.text(value), sign.front()));
    if (operand.end > operand.first + 1) {
      edits_.insert_before(tokens_[operand.first].text, "(");
      edits_.insert_after(tokens_[operand.end - 1].text, ")");
    }
  }

  void widen_value(Span value) {
    if (tokens_.is_any(value.end, "+= -= *= /=")) {
      widen_update(value);
    }
    if (is_changed_in_place(tokens_, value) || is_converted(value) ||
        may_be_passed_by_reference(value) || tokens_[value.first - 2] == "sizeof") {
      return;
    }
    edits_.insert_before(tokens_[value.first].text, wide_ + "(");
    edits_.insert_after(tokens_[value.end - 1].text, ")");
  }

  Tokens tokens_;
  Edits edits_;
  std::string type_;
  std::string wide_;
  /// The names of type T, and of pointers to T.
  std::vector<std::string> values_;
  std::vector<std::string> arrays_;
};

/// Whether a loop around the element comes back to it, since its subscript has no name that the
/// loop's head sets.
bool is_same_throughout_a_loop(const Tokens& body, Span element) {
  for (Index loop = 0; loop < element.first; ++loop) {
    if (body[loop] != "for" || body[loop + 1] != "(") {
      continue;
    }
    const Index start = body.after(loop + 1);
    const Index end = body[start] == "{" ? body.partner(start) : body.find_outside(start, ";");
    const Index counter = body.find_outside(loop + 2, "= ;") - 1;
    if (start <= element.first && element.first < end &&
        !body.mentions(element, body[counter].text)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool has_small_float_versions(const KernelDeclaration& kernel, TypeFinder& types) {
  const auto has_16_bits = [&](const std::string& type) {
    return types.find(type).family == TypeFamily::half;
  };
  const auto is_number = [&](const std::string& type) {
    return has_16_bits(type) || types.find(type).number != nullptr;
  };
  return std::ranges::any_of(kernel.types, has_16_bits) &&
         std::ranges::all_of(kernel.types, is_number);
}

std::set<std::string> plain_small_floats(const KernelDeclaration& kernel) {
  std::set<std::string> types;
  for (const KernelParameter& parameter : kernel.parameters) {
    if (const std::string base = parameter.parts().base; is_small_float(base)) {
      types.insert(base);
    }
  }
  return types;
}

std::string with_wide_arithmetic(const std::string& body, const KernelDeclaration& kernel,
                                 const std::string& narrow) {
  if (matches(body,
              R"(\b(__h\w+|__\w*(half|bfloat16)\w*|h(exp|log|sqrt|rsqrt|sin|cos|rcp)\d*)\s*\()")) {
    return body;
  }
  return Widener(body, kernel, narrow).result();
}

std::string doubt_about_sums(const std::string& body, const KernelDeclaration& kernel,
                             const std::string& narrow) {
  const Tokens tokens(body);
  for (Index at = 0; at < tokens.size(); ++at) {
    const KernelParameter* const array = kernel.find(std::string(tokens[at].text));
    if (array == nullptr || !array->is_written() || array->parts().base != narrow) {
      continue;
    }
    const Span element = {at, tokens.after(at + 1)};
    const bool is_atomic = tokens[at - 2] == "atomicAdd" || tokens[at - 3] == "atomicAdd";
    if (is_atomic ||
        (tokens.is_any(element.end, "+= -=") && is_same_throughout_a_loop(tokens, element))) {
      return fmt::format(
          "the body adds terms to {0} one by one, and a 16-bit sum stops growing after a few "
          "hundred; {1}",
          array->name,
          is_atomic ? "an array of float would not" : "add them in a variable, and store that");
    }
  }
  return {};
}

}  // namespace cuweld
