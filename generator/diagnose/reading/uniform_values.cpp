#include "diagnose/reading/uniform_values.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace cuweld {

bool UniformValues::is_uniform(Span expression) {
  const bool is_so = has_uniform_words(*inside_.passage, expression);
  if (!is_so) {
    assumed_.clear();
  }
  return is_so;
}

bool UniformValues::has_uniform_words(const Passage& passage, Span expression) {
  constexpr std::string_view always_uniform =
      "blockIdx blockDim gridDim warpSize true false const int unsigned long short size_t uint "
      "auto";
  const Tokens& tokens = passage.tokens();
  for (Index at = expression.first; at < expression.end; ++at) {
    const bool reads_memory =
        tokens.is_any(at, "[ ->") ||
        (tokens[at] == "*" && tokens[at - 1].kind == TokenKind::symbol && tokens[at - 1] != ")");
    if (reads_memory) {
      return false;
    }
    if (tokens[at] == "sizeof") {
      at = tokens.partner(at + 1);
    } else if (tokens.is_word(at) && !tokens.is_any(at, always_uniform)) {
      const bool is_field = tokens[at - 1] == ".";
      const bool is_called = tokens[at + 1] == "(";
      if (is_called || (!is_field && !is_uniform_name(tokens[at].text))) {
        return false;
      }
    }
  }
  return true;
}

bool UniformValues::is_uniform_name(std::string_view name) {
  if (!assumed_.insert(name).second) {
    return true;
  }
  if (!has_uniform_start(name)) {
    return false;
  }
  for (Index at = body_.first; at < body_.end; ++at) {
    if (inside_.tokens()[at] == name && !inside_.moved_to(at).is_member() && !keeps_uniform(at)) {
      return false;
    }
  }
  return true;
}

bool UniformValues::has_uniform_start(std::string_view name) {
  const std::vector<Spot> macros =
      sources_.definitions_of(name, sources_.companions_of(inside_.file()));
  if (!macros.empty()) {
    return std::ranges::all_of(macros, [&](const Spot& macro) {
      return has_uniform_words(*macro.passage, {macro.passage->body(), macro.tokens().size()});
    });
  }
  const Function& function = *inside_.function();
  if (std::ranges::find(function.parameters, name, &Parameter::name) != function.parameters.end()) {
    return function.is_kernel;
  }
  const bool is_local =
      std::ranges::any_of(inside_.passage->declarations_of(name),
                          [&](const DeclaredName& one) { return body_.contains(one.name); });
  return is_local || has_item(function.template_parameters, name) || looks_like_macro(name);
}

/// A variable may be set where it is declared and in the head of a `for`. Anywhere else, only some
/// threads may get to set it.
bool UniformValues::keeps_uniform(Index use) {
  const Passage& code = *inside_.passage;
  const Tokens& tokens = code.tokens();
  const Index open = code.bracket_around(use);
  if (tokens[open - 1] == "for") {
    return !code.may_be_written({use, use + 1}) || has_uniform_words(code, tokens.inside(open));
  }
  const std::vector<DeclaredName>& declarations = code.declarations_of(tokens[use].text);
  const bool is_declared_here =
      tokens[open] == "{" &&
      std::ranges::find(declarations, use, &DeclaredName::name) != declarations.end();
  if (is_declared_here) {
    return tokens.is_any(use + 1, "; , =") &&
           has_uniform_words(code, {use + 1, tokens.find_outside(use, "; ,")});
  }
  // The project's functions and macros may take it by reference.
  const bool is_argument = tokens.is_any(use - 1, "( ,") && tokens.is_any(use + 1, ") ,") &&
                           may_change_arguments(tokens[open - 1].text);
  const Index end = tokens[use + 1] == "." ? use + 3 : use + 1;
  return !is_argument && !code.may_be_written({use, end});
}

bool UniformValues::may_change_arguments(std::string_view callee) const {
  const auto is_reference = [](const Parameter& one) {
    return contains(one.type, "&") && !contains(one.type, "const");
  };
  return sources_.tree().has_name(callee) ||
         std::ranges::any_of(sources_.tree().functions(callee), [&](const Definition& one) {
           return std::ranges::any_of(one.function->parameters, is_reference);
         });
}

}  // namespace cuweld
