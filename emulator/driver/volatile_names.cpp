#include "driver/volatile_names.hpp"

#include <algorithm>

#include "source/declarations.hpp"

namespace cuweld::driver {
namespace {

/// Where a name declared at `at` holds: a parameter in its function, a local in its block, and a
/// member or a global from there on.
Span scope_of(const Tokens& tokens, Index at) {
  const Index close = tokens.find_outside(at, ") }");
  if (tokens[close] == ")") {
    return {at, tokens.after(tokens.find_outside(close + 1, "{ ;"))};
  }
  const bool is_block = tokens.is_any(tokens.partner(close) - 1, ") ; { } else do const noexcept");
  return {at, is_block ? close : tokens.size()};
}

}  // namespace

VolatileNames::VolatileNames(const Preprocessed& file) : tokens_(file.tokens()) {
  for (Index at = 0; at < tokens_.size(); ++at) {
    if (tokens_[at] == "auto") {
      note_deduced(at);
    } else if (is_qualifier(at) && file.origin_of(at) != Origin::toolchain) {
      is_used_ = is_used_ || file.origin_of(at) == Origin::user;
      note_declaration(at);
    }
  }
}

bool VolatileNames::is_qualifier(Index at) const {
  if (tokens_[at] == "volatile") {
    return !tokens_.is_any(at - 1, "asm __asm __asm__");
  }
  return tokens_.is_word(at) && types_.contains(tokens_[at].text);
}

void VolatileNames::note_declaration(Index at) {
  const Index start = declaration_start(tokens_, at);
  // The traits of CCCL call their results `type`.
  if (tokens_[start] == "using" && tokens_[start + 1] != "type") {
    types_.insert(tokens_[start + 1].text);
    return;
  }
  const bool is_parameter = tokens_[start - 1] == "(";
  const std::vector<Declarator> declared = is_parameter
                                               ? read_parameters(tokens_, start - 1)
                                               : read_declaration(tokens_, start).variables;
  for (const Declarator& variable : declared) {
    const std::string_view name = tokens_[variable.name].text;
    if (!variable.is_named || name == "type" || (is_parameter && !variable.span.contains(at))) {
      continue;
    }
    const Span scope = scope_of(tokens_, start);
    const bool is_shared = scope.end == tokens_.size() ||
                           tokens_.mentions({start, variable.name}, "__shared__ static &");
    variables_.emplace(name, Variable{scope, is_shared});
    if (tokens_[start] == "typedef") {
      types_.insert(name);
    }
  }
}

// auto* own = sums + i;
void VolatileNames::note_deduced(Index at) {
  const Index equals = tokens_.find_outside(at, "= ; { (");
  if (tokens_[at] == "auto" && tokens_[equals] == "=" &&
      has_any({equals, tokens_.find_outside(equals, ";")})) {
    variables_.emplace(tokens_[equals - 1].text,
                       Variable{scope_of(tokens_, at), tokens_.mentions({at, equals}, "& &&")});
  }
}

bool VolatileNames::has(Index at) const {
  const auto [first, last] = variables_.equal_range(tokens_[at].text);
  return is_qualifier(at) ||
         std::any_of(first, last, [&](const auto& one) { return one.second.scope.contains(at); });
}

bool VolatileNames::has_any(Span span) const {
  for (Index at = span.first; at < span.end; ++at) {
    if (tokens_.is_word(at) && has(at)) {
      return true;
    }
  }
  return false;
}

bool VolatileNames::is_shared(Index at) const {
  const auto [first, last] = variables_.equal_range(tokens_[at].text);
  return std::any_of(first, last, [&](const auto& one) {
    return one.second.scope.contains(at) && one.second.is_shared;
  });
}

}  // namespace cuweld::driver
