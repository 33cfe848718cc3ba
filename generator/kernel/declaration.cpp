#include "kernel/declaration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cuda/types.hpp"
#include "scaffold/project_name.hpp"
#include "source/declarations.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

const std::string example_declaration =
    "write it as in: \"scale(float x[n], size_t n, float factor)\"";
const std::string example_template =
    "write it as in: \"template <typename T> scale(T x[n], size_t n)\" --types float,double";

// These are Fortran's limit on a rank, and C's on parameters.
constexpr std::size_t most_dimensions = 15;
constexpr std::size_t most_parameters = 126;

/// The brackets after a parameter's name. `x[]` has no shape.
Shape read_shape(const Tokens& tokens, const Declarator& parameter) {
  const std::string whole = tokens.text(parameter.span);
  Shape shape;
  for (Index open = parameter.name + 1; open < parameter.span.end; open = tokens.after(open)) {
    if (tokens[open] != "[" || tokens.partner(open) == open) {
      throw Error(fmt::format("'{}' is not a value, a pointer or an array", whole),
                  "write an array as in float a[m][n]; a kernel cannot take a function");
    }
    Span inside = tokens.inside(open);
    while (tokens.is_any(inside.first, "static const restrict __restrict __restrict__")) {
      ++inside.first;
    }
    const bool is_only_one = open == parameter.name + 1 && tokens.after(open) == parameter.span.end;
    if (inside.empty() && !is_only_one) {
      throw Error(fmt::format("'{}' leaves an extent out", whole), "state each one, as in a[m][n]");
    }
    if (tokens.items(inside).size() > 1) {
      throw Error(fmt::format("'{}' has a comma in its brackets", whole),
                  "write it as C does: Fortran's a(n, m) is a[m][n]");
    }
    if (!inside.empty()) {
      shape.push_back(Extent::read(tokens, inside));
    }
  }
  if (shape.size() > most_dimensions) {
    throw Error(fmt::format("'{}' has more than {} dimensions", whole, most_dimensions),
                "merge some, as in a[m * n]");
  }
  return shape;
}

KernelParameter read_parameter(const Tokens& tokens, const Declarator& one) {
  const std::string whole = tokens.text(one.span);
  if (!one.is_named) {
    throw Error(fmt::format("the parameter '{}' has no name", whole), example_declaration);
  }
  if (tokens[one.name + 1] == "(") {
    throw Error(fmt::format("'{}' has parentheses where C has none", whole),
                "write it as C does: Fortran's real(8) a(n, m) is double a[m][n]");
  }
  const std::string type = pattern(R"(\s+(?=[*&])|\s*\b(__)?restrict(__)?\b|\bstd::(?=\w+_t\b))")
                               .replace(tokens.text({one.span.first, one.name}), "");
  const bool has_brackets = one.name + 1 < one.span.end;
  KernelParameter parameter{has_brackets ? type + "*" : type, std::string(tokens[one.name].text),
                            read_shape(tokens, one)};
  if (tokens[one.span.end] == "=" && !parameter.is_stream()) {
    parameter.default_value =
        tokens.text({one.span.end + 1, tokens.find_outside(one.span.end, ",")});
  }
  if (parameter.name != "stream" || !parameter.is_stream()) {
    require_name(parameter.name);
  }
  return parameter;
}

std::vector<KernelParameter> read_kernel_parameters(const Tokens& tokens, Index open) {
  const std::vector<Declarator> declarators = read_parameters(tokens, open);
  if (declarators.size() > most_parameters) {
    throw Error(fmt::format("a kernel can have {} parameters at most", most_parameters),
                "gather some in a struct");
  }
  std::vector<KernelParameter> parameters;
  std::vector<std::string> names;
  bool has_defaults = false;
  for (const Declarator& one : declarators) {
    parameters.push_back(read_parameter(tokens, one));
    const std::string& name = parameters.back().name;
    if (has_item(names, name)) {
      throw Error(fmt::format("two parameters are called {}", name), "rename one of them");
    }
    names.push_back(name);
    const bool is_optional = !parameters.back().default_value.empty();
    if (has_defaults && !is_optional && !parameters.back().is_stream()) {
      throw Error(fmt::format("{} has no default, and a parameter before it has one", name),
                  "put the parameters with defaults last");
    }
    has_defaults = has_defaults || is_optional;
  }
  if (std::ranges::count_if(parameters, &KernelParameter::is_stream) > 1) {
    throw Error("there are two streams, and a kernel is launched on one", "leave one out");
  }
  return parameters;
}

/// size_t and uint64_t are other names for unsigned long.
bool may_be_one_type(const CType& one, const CType& other) {
  if (one.number == nullptr || other.number == nullptr) {
    return suffix_for(one.base) == suffix_for(other.base);
  }
  return one.base == other.base ||
         ((one.base.ends_with("_t") || other.base.ends_with("_t")) &&
          one.number->family == other.number->family && one.number->bytes == other.number->bytes &&
          one.number->is_unsigned() == other.number->is_unsigned());
}

/// Those who come from PyTorch or NumPy name types as their dtypes.
std::string with_c_name(const std::string& type) {
  static const std::map<std::string, std::string> reals = {{"float16", "__half"},
                                                           {"bfloat16", "__nv_bfloat16"},
                                                           {"float32", "float"},
                                                           {"float64", "double"}};
  if (reals.contains(type)) {
    return reals.at(type);
  }
  return matches(type, "^u?int(8|16|32|64)$") ? type + "_t" : type;
}

std::vector<std::string> read_types(const std::string& list) {
  const Tokens tokens(list);
  std::vector<std::string> types;
  for (const Span item : tokens.items({0, tokens.size()})) {
    const CType type = read_c_type(with_c_name(tokens.text(item)));
    const bool is_twice = std::ranges::any_of(
        types, [&](const std::string& other) { return may_be_one_type(type, read_c_type(other)); });
    if (!matches(type.base, R"(^[\w:<>, ]+\z)") || type.pointers > 0 || is_twice) {
      throw Error(
          fmt::format("'{}' in --types is not a plain type, or is there twice under some name",
                      tokens.text(item)),
          "write it as in: --types float,double");
    }
    types.push_back(type.base);
  }
  return types;
}

}  // namespace

void require_name(const std::string& name) {
  if (!matches(name, R"(^[A-Za-z]\w{0,30}\z)") || contains(name, "__") || is_keyword(name) ||
      is_listed(name,
                "stream threadIdx blockIdx blockDim gridDim warpSize size_t int64_t uint64_t errno "
                "linux unix stdin stdout stderr NULL EOF") ||
      matches(name,
              R"((?i)^c_(int\w*|float|double|ptr|size_t|long\w*|bool|char|short|null_ptr)$)")) {
    throw Error(
        fmt::format(
            "'{}' cannot be a name here: it is reserved, too long, or not a name in C and Fortran",
            name),
        name == "stream" ? "make it a cudaStream_t, or leave it out: the wrapper gets one by itself"
                         : "use up to 31 letters, digits and _, starting with a letter");
  }
}

std::string suffix_for(const std::string& type) {
  const std::string plain = pattern(R"(^__nv_|^_+(?!Bool)|\W+$)").replace(type, "");
  return type.empty() ? "" : "_" + pattern(R"(\W+)").replace(plain, "_");
}

bool is_small_float(const std::string& type) {
  const ToolkitType* const row = toolkit_type_named(type);
  return row != nullptr && row->family == TypeFamily::half;
}

bool KernelParameter::is_written() const {
  // In `float* const* rows` it is the rows' addresses that are not written.
  const bool is_const = parts().pointers == 1 ? parts().is_const : matches(type, R"(const\*$)");
  return is_array() && !is_const;
}

std::vector<KernelParameter> KernelDeclaration::parameters_for(const std::string& type) const {
  std::vector<KernelParameter> result = parameters;
  if (!type_parameter.empty()) {
    const std::string wide = is_small_float(type) ? "float" : type;
    for (KernelParameter& parameter : result) {
      parameter.type = replace_all(parameter.type, wide_type(), wide);
      parameter.type = Pattern("\\b" + type_parameter + "\\b").replace(parameter.type, type);
    }
  }
  return result;
}

std::vector<std::string> KernelDeclaration::versions() const {
  return types.empty() ? std::vector<std::string>{""} : types;
}

const KernelParameter* KernelDeclaration::find(const std::string& parameter) const {
  const auto found = std::ranges::find(parameters, parameter, &KernelParameter::name);
  return found != parameters.end() ? &*found : nullptr;
}

bool KernelDeclaration::has_shapes() const {
  return std::ranges::any_of(parameters,
                             [](const KernelParameter& one) { return !one.shape.empty(); });
}

KernelDeclaration read_kernel_declaration(const std::string& text, const std::string& types) {
  const Match parts = search(
      text,
      R"re((?s)^\s*(?:template\s*<\s*(?:typename|class)\s+(\w+)\s*>)?\s*(?:(?:extern\s+"C"|static|__global__|void)\s+)*(\w+\s*\([^;{}"'#]*\))\s*;?\s*$)re");
  if (matches(text, R"((?i)^\s*subroutine\s)")) {
    throw Error(
        fmt::format("'{}' is Fortran, and a kernel is declared in C", text),
        "for REAL*8 U(NX,NY), write it as in: \"smooth(double u[ny][nx], int nx, int ny)\"");
  }
  const std::string call = parts[2];
  const Tokens tokens(call);
  if (!parts || tokens.partner(1) != tokens.size() - 1) {
    std::string_view reason;
    if (std::ranges::count(text, '[') != std::ranges::count(text, ']')) {
      reason = ": its square brackets do not pair up";
    } else if (contains(text, "{")) {
      reason = ": give its body with --body";
    } else if (matches(text, R"(^\s*(?!void\b)\w+[\s*]+\w+\s*\()")) {
      reason = ": a kernel returns nothing";
    } else if (contains(text, "template")) {
      reason = " with one type parameter";
    }
    throw Error(fmt::format("'{}' is not a kernel's name and parameters{}", text, reason),
                example_declaration);
  }
  KernelDeclaration kernel{std::string(tokens[0].text), read_kernel_parameters(tokens, 1), parts[1],
                           read_types(types)};
  require_name(kernel.name);
  if (kernel.type_parameter.empty() != kernel.types.empty()) {
    throw Error(kernel.types.empty() ? "a template needs the types to compile it for"
                                     : "--types is for a template, and this is not one",
                example_template);
  }
  return kernel;
}

}  // namespace cuweld
