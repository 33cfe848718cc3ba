#include "driver/loops/conditions.hpp"

#include <fmt/format.h>

#include <array>

#include "driver/loops/inliner.hpp"
#include "support/text.hpp"

namespace cuweld::driver::loops {
namespace {

std::string require_trait(std::string_view trait, std::string_view arguments) {
  return fmt::format("{0}require<{0}{1}<{2}>::value>();\n", library, trait, arguments);
}

}  // namespace

// Where all the parts are scalars, no operator is overloaded, so none has effects of its own.
std::string Conditions::of_scalars(const Expression& expression, bool is_value) const {
  using enum Expression::Kind;
  std::string text;
  const bool may_be_object = expression.kind == member || expression.kind == address ||
                             (expression.kind == parentheses && !is_value);
  for (const Expression& operand : expression.operands) {
    if (expression.kind != call || &operand != expression.operands.data()) {
      text += of_scalars(operand, !may_be_object);
    }
  }
  if (expression.kind == global && !analysis_.callees.is_in_memory(expression.word)) {
    const std::string name = expressions_.write(expression);
    text += require_trait("IsConstant", fmt::format("decltype({0}), decltype(({0}))", name));
  }
  const bool is_checked_elsewhere =
      expression.variable != nullptr && analysis_.plan.is_plain(*expression.variable);
  const bool has_own_type =
      has_item(std::array{global, variable, cast, call, subscript, dereference, member, arrow},
               expression.kind);
  if (is_value && has_own_type && !is_checked_elsewhere) {
    text +=
        require_trait("IsOperand", fmt::format("decltype(({}))", expressions_.write(expression)));
  }
  return text;
}

std::string Conditions::of_assignment(const Expression& assignment) const {
  const Variable* const variable = variable_in(assignment.operands[0]);
  if (variable == nullptr || assignment.operands.size() == 1 ||
      !analysis_.spreads.is_followed(*variable)) {
    return "";
  }
  const Expression& value = assignment.operands[1];
  if (analysis_.plan.storage_of(*variable) == Storage::recomputed) {
    return of_scalars(value) +
           require_trait("IsWhole", fmt::format("decltype(+({}))", expressions_.write(value)));
  }
  return analysis_.spreads.of(*variable) < Spread::thread ? of_scalars(value) : "";
}

std::string Conditions::of_values(const Statement& statement) const {
  const Expression* const own = own_expression(statement);
  if (own == nullptr || statement.is_constexpr) {
    return "";
  }
  if (const Variable* const variable = statement.variable; variable != nullptr) {
    const bool is_relied_on = analysis_.spreads.of(*variable) < Spread::thread ||
                              analysis_.plan.storage_of(*variable) == Storage::recomputed;
    return is_relied_on && analysis_.spreads.is_followed(*variable) ? of_scalars(*own) : "";
  }
  if (statement.kind == Statement::Kind::expression) {
    return own->kind == Expression::Kind::assignment ? of_assignment(*own) : "";
  }
  return analysis_.spreads.of(*own) < Spread::thread ? of_scalars(*own) : "";
}

std::string Conditions::of_variable(const Variable& variable, const std::string& type) const {
  const Use& use = analysis_.uses.at(&variable);
  const Storage storage = analysis_.plan.storage_of(variable);
  if (storage == Storage::recomputed && !use.writes.empty()) {
    return require_trait("IsWhole", type);
  }
  if (analysis_.plan.is_plain(variable)) {
    return require_trait("IsScalar", type);
  }
  std::string text;
  if (variable.role == Variable::Role::local &&
      analysis_.tokens[variable.name].text.starts_with(start_of_inlined_name)) {
    text += require_trait("IsTrivial", type);
  }
  if (storage == Storage::slots && variable.role == Variable::Role::local) {
    // Nothing was assumed to escape into a variable that might have been a scalar.
    const bool may_keep_address =
        variable.sort == Sort::unknown && variable.initialiser &&
        !variables_in(analysis_.kernel, variable.initialiser->span).empty();
    text += require_trait(may_keep_address ? "HoldsNoAddress" : "NeedsNoDestructor", type);
  }
  if (analysis_.spreads.is_common_object(variable) && !variable.is_const) {
    // A member that is an array or a class could be changed through what looks like a read.
    for (const Expression* const member : use.members) {
      text += require_trait("IsScalar", fmt::format("decltype({})", expressions_.write(*member)));
    }
  }
  return text;
}

}  // namespace cuweld::driver::loops
