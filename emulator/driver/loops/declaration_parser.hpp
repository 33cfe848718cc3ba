#pragma once

#include "driver/loops/expression_parser.hpp"
#include "source/declarations.hpp"

namespace cuweld::driver::loops {

/// Reads a kernel's variables, and adds a statement for each. It throws KeepsFibers for all that it
/// does not know.
class DeclarationParser {
 public:
  DeclarationParser(const Tokens& tokens, const TypeNames& types, Kernel& kernel,
                    ExpressionParser& expressions)
      : tokens_(tokens), types_(types), kernel_(kernel), expressions_(expressions) {}

  [[nodiscard]] bool starts_declaration(Index at) const;

  void read_parameter(const Declarator& parameter);
  /// The span is `using name = type`.
  void read_alias(Span span, Statements& list);
  /// Returns the token after the last of them.
  Index read_variables(Index first, Statements& list);

 private:
  [[nodiscard]] bool is_specifier(Index at) const;
  [[nodiscard]] bool is_attribute(Index at) const;
  [[nodiscard]] Variable::Role role_of(Span specifiers) const;
  void describe(Variable& variable) const;

  Span read_specifiers();
  void read_declarator(Variable& variable);
  void read_initialiser(Variable& variable);

  const Tokens& tokens_;
  const TypeNames& types_;
  Kernel& kernel_;
  ExpressionParser& expressions_;
  Index at_ = 0;
};

}  // namespace cuweld::driver::loops
