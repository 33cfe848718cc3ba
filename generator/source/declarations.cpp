#include "source/declarations.hpp"

#include <algorithm>

namespace cuweld {
namespace {

constexpr std::string_view attribute_words =
    "__attribute__ __attribute __declspec alignas _Alignas __align__ __launch_bounds__ "
    "__cluster_dims__ __maxnreg__ asm __asm __asm__";
constexpr std::string_view type_operators = "decltype typeof __typeof __typeof__ __decltype";
constexpr std::string_view builtin_types =
    "void bool _Bool char wchar_t char8_t char16_t char32_t short int long float double signed "
    "unsigned auto __int128 _Complex";
constexpr std::string_view qualifiers =
    "const volatile restrict __restrict __restrict__ register static extern inline __inline "
    "__inline__ __forceinline__ __noinline__ constexpr typedef typename template struct class "
    "union enum friend virtual explicit mutable thread_local __extension__ __host__ __device__ "
    "__global__ __shared__ __constant__ __managed__ __grid_constant__";

/// The token after the attribute at `at`, or `at` if there is none.
Index skip_attribute(const Tokens& tokens, Index at) {
  if (tokens[at + 1] == "(" && tokens.is_any(at, attribute_words)) {
    return tokens.after(at + 1);
  }
  return tokens[at] == "[" && tokens[at + 1] == "[" ? tokens.after(at) : at;
}

/// Whether the `(` at `open` is that of `(*name)`, `(&name)` or `(Class::*name)`.
bool groups_declarator(const Tokens& tokens, Index open) {
  return tokens.is_any(open + 1, "* &") || (tokens[open + 2] == "::" && tokens[open + 3] == "*");
}

bool opens_type_body(const Tokens& tokens, Index at) {
  return tokens[at] == "{" && (tokens.is_any(at - 1, "struct union class enum") ||
                               tokens.is_any(at - 2, "struct union class enum"));
}

/// Walks one declarator from `at`, which may start with specifiers, to the end of its name.
Declarator find_name(const Tokens& tokens, Index at, Index end, bool has_type) {
  Declarator found{.span = {at, end}, .name = at};
  while (at < end) {
    const Token& token = tokens[at];
    if (const Index next = skip_attribute(tokens, at); next != at) {
      at = next;
      continue;
    }
    if (token == "operator") {
      return {.span = found.span, .name = at, .is_named = true};
    }
    if (token == "(" && groups_declarator(tokens, at)) {
      // A name before the parentheses was part of the type, or a macro.
      found.is_named = false;
      end = tokens.partner(at);
    } else if (opens_type_body(tokens, at)) {
      at = tokens.partner(at);
      has_type = true;
    } else if (tokens.is_any(at, "( [ = ; , : { )")) {
      break;
    } else if (token == "<") {
      at = tokens.angle_partner(at);
    } else if (token == "...") {
      found.is_pack = true;
    } else if (tokens.is_any(at, type_operators)) {
      at = tokens.partner(at + 1);
      has_type = true;
    } else if (tokens.is_any(at, builtin_types)) {
      has_type = true;
      found.is_named = false;
    } else if (tokens.is_word(at) && !tokens.is_any(at, qualifiers)) {
      const Index next = tokens[at + 1] == "<" ? tokens.angle_partner(at + 1) + 1 : at + 1;
      if (tokens[next] != "::") {
        found.is_named = has_type || (tokens[next] == "(" && !groups_declarator(tokens, next));
        found.name = at;
        has_type = true;
      }
    }
    ++at;
  }
  found.name = found.is_named ? found.name : at;
  return found;
}

/// The `(` of the parameters of what is named at `name`, if that is a function.
std::optional<Index> find_parameters(const Tokens& tokens, Index name) {
  Index at = name + 1;
  if (tokens[name] == "operator") {
    at += tokens[at] == "(" ? 2 : 0;
    while (at < tokens.size() && !tokens.is_any(at, "( ; {")) {
      ++at;
    }
  } else if (tokens[at] == "<") {
    at = tokens.angle_partner(at) + 1;
  }
  const bool is_initialiser =
      (tokens[at + 1].kind != TokenKind::word && tokens[at + 1].kind != TokenKind::symbol) ||
      tokens.is_any(at + 1, "- { true false nullptr");
  return tokens[at] == "(" && !is_initialiser ? std::optional(at) : std::nullopt;
}

/// Whether the word at `use` was defined as a constant shortly before, in its scope or one around
/// it.
bool names_constant(const Tokens& tokens, Index use) {
  // Keeps a preprocessed file from taking quadratic time.
  constexpr int furthest = 2000;
  Index at = use - 1;
  for (int steps = 0; at > 0 && steps < furthest; ++steps) {
    if (tokens[at] == tokens[use].text && tokens[at + 1] == "=") {
      return !tokens.is_any(at - 1, "class typename") &&
             tokens.mentions({declaration_start(tokens, at), at}, "const constexpr");
    }
    at = std::min(at, tokens.partner(at)) - 1;
  }
  return false;
}

/// `__device__ int x(y);` has the shape of a function, and is a variable if `y` is a constant.
bool initialises_device_variable(const Tokens& tokens, Span head, Index open) {
  return tokens.is_any(tokens.after(open), "; ,") && tokens.is_word(open + 1) &&
         tokens.is_any(open + 2, ") , + - * /") && !tokens.is_any(open + 1, builtin_types) &&
         tokens.mentions(head, "__device__ __constant__ __managed__") &&
         names_constant(tokens, open + 1);
}

/// Whether the `{` at `open` is that of `requires { ... }` or `requires (T x) { ... }`, within a
/// requires-clause. After `requires (N > 1)` alone, it opens the function's body.
bool opens_requirements(const Tokens& tokens, Index open) {
  const Index keyword =
      std::min(open - 1, tokens.partner(open - 1)) - (tokens[open - 1] == ")" ? 1 : 0);
  return tokens[keyword] == "requires" && tokens.is_any(keyword - 1, "requires && || and or");
}

/// Whether the `:` at `colon` answers a `?`.
bool is_in_conditional(const Tokens& tokens, Index colon) {
  for (Index at = colon - 1; at > 0 && !tokens.is_any(at, "; { } : ( [");
       at = std::min(at, tokens.partner(at)) - 1) {
    if (tokens[at] == "?") {
      return true;
    }
  }
  return false;
}

/// A template's header can have braces and colons too, as in `T{}` and `N > 0 ? N : 1`.
bool starts_declaration(const Tokens& tokens, Index at) {
  if (tokens[at - 1] == "}") {
    return !tokens.is_any(at, "> , . && || == != ?") &&
           !opens_requirements(tokens, tokens.partner(at - 1));
  }
  if (tokens[at - 1] == ":") {
    return !is_in_conditional(tokens, at - 1);
  }
  return tokens.is_any(at - 1, "; { ( [");
}

/// The token after the requires-clause at `at`, or `at` if there is none.
Index skip_requires_clause(const Tokens& tokens, Index at) {
  if (tokens[at] != "requires") {
    return at;
  }
  do {
    ++at;
    if (tokens[at] == "requires") {
      at = tokens.after(tokens.find_outside(at, "{"));
    } else if (tokens[at] == "(") {
      at = tokens.after(at);
    } else {
      do {
        at += tokens[at] == "::" ? 2 : 1;
        at = tokens[at] == "<" ? tokens.angle_partner(at) + 1 : at;
      } while (tokens[at] == "::");
    }
  } while (tokens.is_any(at, "&& || and or"));
  return std::min(at, tokens.size());
}

struct TemplateHeader {
  /// Without their default arguments.
  std::vector<Span> parameters;
  /// Its `>`.
  Index close = 0;
};

/// Reads the header whose `<` is at `open`. A less-than in it looks like one more bracket, unless
/// it follows one of the header's own values. If one has misled the count, the header ends at the
/// last `>` before what cannot be in one.
TemplateHeader read_template_header(const Tokens& tokens, Index open) {
  constexpr std::string_view after_header =
      "; __host__ __device__ __global__ inline __inline__ static constexpr friend explicit "
      "requires using";
  TemplateHeader header{.parameters = {}, .close = open};
  const auto is_value = [&](Index name) {
    return tokens[name] == "value" || std::ranges::any_of(header.parameters, [&](Span earlier) {
             return tokens[earlier.end - 1] == tokens[name].text &&
                    tokens[earlier.first] != "template" && tokens[earlier.end - 2] != "::" &&
                    earlier.end > earlier.first + 1;
           });
  };
  int depth = 1;
  Index first = open + 1;
  for (Index at = first; depth > 0 && at < tokens.size() && tokens.partner(at) >= at &&
                         !tokens.is_any(at, after_header);
       at = tokens.after(at)) {
    if (tokens.may_open_angle(at) && !is_value(at - 1)) {
      ++depth;
    } else if (tokens[at] == ">") {
      header.close = at;
      --depth;
    }
    if (depth == 0 || (depth == 1 && tokens[at] == ",")) {
      if (first < at) {
        header.parameters.push_back({first, std::min(at, tokens.find_outside(first, "= ; {"))});
      }
      first = at + 1;
    }
  }
  return header;
}

void read_function_tail(const Tokens& tokens, Declaration& function) {
  bool in_initialisers = false;
  Index at = tokens.after(function.parameters);
  for (; at < tokens.size() && tokens[at] != ";" && tokens[at] != "}"; at = tokens.after(at)) {
    in_initialisers = in_initialisers || tokens[at] == ":";
    if (tokens[at] == "{" && !opens_requirements(tokens, at) &&
        !(in_initialisers && (tokens.is_word(at - 1) || tokens[at - 1] == ">"))) {
      function.body = at;
      break;
    }
  }
  function.span.end = tokens[at] == "}" ? at : tokens.after(at);
}

void read_variables(const Tokens& tokens, Declaration& declaration) {
  const Index end = tokens.find_outside(declaration.specifiers, ";");
  declaration.span.end = tokens[end] == ";" ? end + 1 : end;
  for (const Span item : tokens.items({declaration.specifiers, end})) {
    Declarator variable =
        find_name(tokens, item.first, item.end, item.first != declaration.specifiers);
    variable.span.end = std::min(item.end, tokens.find_outside(item.first, "= ; ,"));
    variable.span.end = variable.span.end > variable.name ? variable.span.end : item.end;
    if (variable.is_named) {
      declaration.variables.push_back(variable);
    }
  }
}

void read_further_functions(const Tokens& tokens, Declaration& declaration) {
  const Index first = declaration.is_function ? declaration.parameters : declaration.name;
  for (Index at = first; at < declaration.span.end && tokens[at] != "="; at = tokens.after(at)) {
    if (tokens[at] != ",") {
      continue;
    }
    Index name = at + 1;
    while (tokens.is_any(name, "* &")) {
      ++name;
    }
    // After a variable, `b(n)` is far more likely to be one too.
    const bool has_parameters = declaration.is_function || tokens[name + 2] == ")" ||
                                tokens.is_any(name + 2, builtin_types) ||
                                tokens.is_any(name + 2, qualifiers);
    if (tokens.is_word(name) && tokens[name + 1] == "(" && has_parameters) {
      declaration.further_functions.push_back(name);
    }
  }
}

}  // namespace

Index declaration_start(const Tokens& tokens, Index at) {
  while (at > 0 && !starts_declaration(tokens, at)) {
    at = std::min(at - 1, tokens.partner(at - 1));
  }
  return at;
}

Declaration read_declaration(const Tokens& tokens, Index start) {
  Declaration declaration;
  Index at = start;
  while (tokens[at] == "template" && tokens[at + 1] == "<") {
    const Index close = read_template_header(tokens, at + 1).close;
    declaration.template_parameters = {at + 2, close};
    at = skip_requires_clause(tokens, close + 1);
  }
  declaration.span = {start, at};
  declaration.specifiers = at;
  const Declarator first = find_name(tokens, at, tokens.size(), false);
  declaration.name = first.name;
  const auto open = first.is_named ? find_parameters(tokens, first.name) : std::nullopt;
  if (open && !initialises_device_variable(tokens, declaration.head(), *open)) {
    declaration.is_function = true;
    declaration.parameters = *open;
    read_function_tail(tokens, declaration);
  } else {
    read_variables(tokens, declaration);
  }
  if (!declaration.body) {
    read_further_functions(tokens, declaration);
  }
  return declaration;
}

std::vector<Declarator> read_parameters(const Tokens& tokens, Index open) {
  std::vector<Declarator> parameters;
  if (tokens[open + 1] == "void" && tokens[open + 2] == ")") {
    return parameters;
  }
  for (Span item : tokens.items(tokens.inside(open))) {
    item.end = std::min(item.end, tokens.find_outside(item.first, "="));
    parameters.push_back(find_name(tokens, item.first, item.end, false));
  }
  return parameters;
}

std::vector<Declarator> read_template_parameters(const Tokens& tokens, Span header) {
  std::vector<Declarator> parameters;
  for (const Span item : read_template_header(tokens, header.first - 1).parameters) {
    const Index last = item.end - 1;
    if (tokens[last] == ")") {
      parameters.push_back(find_name(tokens, item.first, item.end, false));
      continue;
    }
    const bool is_named = last > item.first && tokens.is_word(last) &&
                          !tokens.is_any(last, builtin_types) && !tokens.is_any(last, qualifiers) &&
                          tokens[last - 1] != "::" &&
                          !(last == item.first + 1 && tokens[item.first] == "const");
    const Index name = is_named ? last : item.end;
    parameters.push_back({item, name, is_named, tokens[name - 1] == "..."});
  }
  return parameters;
}

}  // namespace cuweld
