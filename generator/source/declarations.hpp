#pragma once

#include <optional>
#include <vector>

#include "source/tokens.hpp"

// Reads declarations by their shape alone, with no table of the names that are types.
namespace cuweld {

struct Declarator {
  /// With the specifiers, if it is the first; without an initialiser or default argument.
  Span span;
  /// Where the name is or, for an unnamed parameter, the token before which it would go.
  Index name = 0;
  bool is_named = false;
  bool is_pack = false;
};

struct Declaration {
  /// From any `template` to the `;` or the body's `}`, both included.
  Span span;
  /// Inside the brackets of the last `template <...>`; absent if there is none.
  std::optional<Span> template_parameters;
  /// The first token after the template headers.
  Index specifiers = 0;

  bool is_function = false;
  /// For a function: the last word of its name, its `(`, and its `{` if it has a body.
  Index name = 0;
  Index parameters = 0;
  std::optional<Index> body;

  std::vector<Declarator> variables;
  /// The names of the functions that follow its first declarator, as `b` in `int a(), b();`.
  std::vector<Index> further_functions;

  /// What comes before the first name.
  [[nodiscard]] Span head() const { return {specifiers, name}; }
};

/// Where the declaration or statement that has the token `at` outside any brackets starts.
Index declaration_start(const Tokens& tokens, Index at);

Declaration read_declaration(const Tokens& tokens, Index start);

/// The parameters in the parentheses that open at `open`. `(void)` has none.
std::vector<Declarator> read_parameters(const Tokens& tokens, Index open);

/// The parameters in a template's header, given what is inside its brackets.
std::vector<Declarator> read_template_parameters(const Tokens& tokens, Span header);

}  // namespace cuweld
