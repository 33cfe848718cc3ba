#include "scaffold/kernel_declaration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/project_name.hpp"
#include "source/declarations.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

const std::string example_declaration = "write it as in: 'scale(float* x, size_t n, float factor)'";

void require_name(const std::string& name) {
  if (!matches(name, R"(^[A-Za-z]\w{0,30}\z)") || contains(name, "__") || is_keyword(name) ||
      is_listed(name,
                "stream threadIdx blockIdx blockDim gridDim warpSize size_t errno linux unix stdin "
                "stdout stderr NULL EOF zeros_on_device") ||
      matches(name,
              R"((?i)^c_(int\w*|float|double|ptr|size_t|long\w*|bool|char|short|null_ptr)$)")) {
    throw Error(
        fmt::format(
            "'{}' cannot be a name here: it is reserved, too long, or not a name in C and Fortran",
            name),
        name == "stream" ? "leave it out: the wrapper gets a stream by itself"
                         : "use up to 31 letters, digits and _, starting with a letter");
  }
}

void require_c_type(const Parameter& parameter) {
  const CType type = read_c_type(parameter.type);
  const bool is_cuda_vector =
      matches(type.base, "^(u?(char|short|int|long|longlong)|float|double)[1-4]$");
  std::string reason;
  if (type.is_reference) {
    reason = "C has no references, and a kernel cannot follow one to the host";
  } else if (matches(parameter.type, R"([()]|\].*\[)")) {
    reason = "function pointers and arrays of arrays have no plain form in C and Fortran";
  } else if (type.base == "long double") {
    reason = "GPUs have no long double";
  } else if (type.number == nullptr &&
             !(type.pointers > 0 && (type.base == "void" || is_cuda_vector)) &&
             !is_listed(type.base, "cudaTextureObject_t cudaSurfaceObject_t")) {
    reason = fmt::format("{} is not a number type that C knows", type.base);
  }
  if (!reason.empty()) {
    throw Error(
        fmt::format("'{} {}' cannot cross into C: {}", parameter.type, parameter.name, reason),
        "pass numbers by value, and arrays as a pointer to device memory and a count");
  }
}

/// size_t and uint64_t are other names for unsigned long.
bool may_be_one_type(const CType& one, const CType& other) {
  const auto is_unsigned = [](const CType& type) {
    return type.base.starts_with('u') || type.base == "size_t";
  };
  return one.base == other.base ||
         ((one.base.ends_with("_t") || other.base.ends_with("_t")) &&
          one.number->family == other.number->family && one.number->bytes == other.number->bytes &&
          is_unsigned(one) == is_unsigned(other));
}

std::vector<Parameter> read_kernel_parameters(const Tokens& tokens, Index open) {
  std::vector<Parameter> parameters;
  for (const Declarator& one : read_parameters(tokens, open)) {
    if (!one.is_named || tokens[one.span.end] == "=") {
      throw Error(fmt::format("the parameter '{}' {}", tokens.text(one.span),
                              one.is_named ? "has a default, which C cannot have" : "has no name"),
                  example_declaration);
    }
    const std::string after = tokens.text({one.name + 1, one.span.end});
    std::string type = pattern(R"(\s+(?=\*)|\s*\b(__)?restrict(__)?\b|\bstd::(?=\w+_t\b))")
                           .replace(tokens.text({one.span.first, one.name}), "");
    parameters.push_back({type + (matches(after, R"(^\[[^\]]*\]$)") ? "*" : after),
                          std::string(tokens[one.name].text)});
    require_name(parameters.back().name);
    if (std::ranges::count(parameters, to_lower(parameters.back().name),
                           [](const Parameter& other) { return to_lower(other.name); }) > 1) {
      throw Error(fmt::format("two parameters are called {}, at least in Fortran's eyes",
                              parameters.back().name),
                  "rename one of them");
    }
  }
  return parameters;
}

}  // namespace

std::vector<Parameter> KernelDeclaration::parameters_for(const std::string& type) const {
  std::vector<Parameter> result = parameters;
  for (Parameter& parameter : result) {
    parameter.type = type_parameter.empty()
                         ? parameter.type
                         : Pattern("\\b" + type_parameter + "\\b").replace(parameter.type, type);
  }
  return result;
}

std::vector<std::string> KernelDeclaration::extents() const {
  for (const std::string_view names : {"^(n|count|size|len|length|total)$",
                                       "^(width|height|depth|w|h|n?_?rows|n?_?col(umn)?s|n[xyz])$",
                                       "^n_|^num|_(count|size|len)$|^n[a-z]+s$"}) {
    std::vector<std::string> found;
    for (const Parameter& parameter : parameters) {
      const CType type = read_c_type(parameter.type);
      if (type.pointers == 0 && type.number != nullptr &&
          type.number->family == NumberType::Family::integer &&
          matches(to_lower(parameter.name), names)) {
        found.push_back(parameter.name);
      }
    }
    if (!found.empty()) {
      found.resize(contains(names, "width") ? found.size() : 1);
      return found;
    }
  }
  return {};
}

KernelDeclaration read_kernel_declaration(const std::string& text, const std::string& types) {
  const Match parts = search(
      text,
      R"re((?s)^\s*(?:template\s*<\s*(?:typename|class)\s+(\w+)\s*>)?\s*(?:(?:extern\s+"C"|static|__global__|void)\s+)*(\w+\s*\([^;{}"'#]*\))\s*;?\s*$)re");
  const std::string call = parts[2];
  const Tokens tokens(call);
  if (!parts || tokens.partner(1) != tokens.size() - 1) {
    throw Error(fmt::format("'{}' is not a kernel's name and parameters{}", text,
                            matches(text, R"(^\s*\w+[\s*]+\w+\s*\()") ? ": a kernel returns nothing"
                            : contains(text, "template")              ? " with one type parameter"
                                                                      : ""),
                example_declaration);
  }
  KernelDeclaration kernel{
      std::string(tokens[0].text), read_kernel_parameters(tokens, 1), parts[1], {}};
  require_name(kernel.name);
  if (kernel.type_parameter.empty() != types.empty()) {
    throw Error(
        types.empty() ? "a template needs the types to compile it for"
                      : "--types is for a template, and this is not one",
        "write it as in: 'template <typename T> scale(T* x, size_t n)' --types float,double");
  }
  for (const std::string& written :
       types.empty() ? std::vector<std::string>() : split(types, ',')) {
    const CType type = read_c_type(written);
    if (type.number == nullptr || type.pointers > 0 ||
        std::ranges::any_of(kernel.types, [&](const std::string& other) {
          return may_be_one_type(type, read_c_type(other));
        })) {
      throw Error(
          fmt::format("'{}' in --types is not a number type, or is there twice under some name",
                      written),
          "write it as in: --types float,double");
    }
    kernel.types.push_back(type.base);
  }
  for (const std::string& type :
       kernel.types.empty() ? std::vector<std::string>{""} : kernel.types) {
    std::ranges::for_each(kernel.parameters_for(type), require_c_type);
  }
  return kernel;
}

}  // namespace cuweld
