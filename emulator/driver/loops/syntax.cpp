#include "driver/loops/syntax.hpp"

#include <algorithm>

namespace cuweld::driver::loops {
namespace {

bool has_loose_jump(const Statement& statement, bool breaks_count) {
  using enum Statement::Kind;
  if (statement.kind == continues || statement.kind == breaks) {
    return statement.kind == continues || breaks_count;
  }
  const auto has_one = [&](const Statement& inner) {
    return has_loose_jump(inner, breaks_count && statement.kind != selection);
  };
  return statement.kind != loop && (std::ranges::any_of(statement.body, has_one) ||
                                    std::ranges::any_of(statement.otherwise, has_one));
}

}  // namespace

const Expression& bare(const Expression& expression) {
  const Expression* inner = &expression;
  while (inner->kind == Expression::Kind::parentheses) {
    inner = inner->operands.data();
  }
  return *inner;
}

Variable* variable_in(const Expression& expression) { return bare(expression).variable; }

bool is_private(const Expression& target) {
  const Variable* const variable = variable_in(target);
  return variable != nullptr && variable->is_per_thread() && variable->sort != Sort::reference;
}

std::string_view callee_of(const Expression& expression) {
  const bool is_by_name = expression.kind == Expression::Kind::call &&
                          expression.operands[0].kind == Expression::Kind::global;
  return is_by_name ? expression.operands[0].word : std::string_view();
}

const Expression* own_expression(const Statement& statement) {
  const std::optional<Expression>& own =
      statement.variable != nullptr ? statement.variable->initialiser : statement.expression;
  return own ? &*own : nullptr;
}

bool contains_kind(const Statement& whole, Statement::Kind kind) {
  return any_statement(whole, [&](const Statement& statement) { return statement.kind == kind; });
}

bool jumps_out(const Statement& statement) { return has_loose_jump(statement, true); }

}  // namespace cuweld::driver::loops
