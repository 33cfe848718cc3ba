#pragma once

#include "driver/loops/syntax.hpp"
#include "driver/loops/type_names.hpp"

namespace cuweld::driver::loops {

/// Reads expressions, and finds the variable that each name means. It throws KeepsFibers for all
/// that it does not know.
class ExpressionParser {
 public:
  ExpressionParser(const Tokens& tokens, const TypeNames& types, Kernel& kernel)
      : tokens_(tokens), types_(types), kernel_(kernel) {}

  /// The expression that fills the span.
  Expression read(Span span);
  /// The value that starts at `first`, and ends before a comma or a semicolon.
  Expression read_value(Index first);
  /// The items in the brackets that open at `open`.
  Expression read_list(Index open);

  /// The end of the name, such as `ns::Pair<int>::type`, that starts at `first`.
  [[nodiscard]] Index end_of_name(Index first) const;
  /// Finds the variables that a type mentions, as in its bounds.
  void find_names(Span span);

  void declare(Variable& variable);
  /// Null if the word at `at` means none of the kernel's variables.
  [[nodiscard]] Variable* look_up(Index at) const;
  [[nodiscard]] std::size_t open_scope() const { return visible_.size(); }
  void close_scope(std::size_t scope) { visible_.resize(scope); }

  [[noreturn]] void give_up(Index at) const;

 private:
  Expression read_commas();
  Expression read_assignment();
  Expression read_binary(int weakest);
  Expression read_unary();
  Expression read_postfix(Expression operand);
  Expression read_primary();
  Expression read_name();
  Expression read_cast(Index first, Span type, Expression operand);
  Expression made(Expression::Kind kind, Index first, std::string_view word,
                  std::vector<Expression> operands = {}) const;
  void expect(std::string_view token);

  [[nodiscard]] std::string_view binary_operator() const;
  [[nodiscard]] bool opens_template_arguments(Index open) const;
  [[nodiscard]] Index last_word_before(Index name_end) const;
  [[nodiscard]] bool names_type(Index last_word) const;
  [[nodiscard]] bool opens_cast(Index open) const;

  const Tokens& tokens_;
  const TypeNames& types_;
  Kernel& kernel_;
  /// With the innermost last.
  std::vector<Variable*> visible_;
  Index at_ = 0;
};

}  // namespace cuweld::driver::loops
