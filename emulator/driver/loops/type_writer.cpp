#include "driver/loops/type_writer.hpp"

#include <fmt/format.h>

#include "driver/loops/statement_writer.hpp"

namespace cuweld::driver::loops {

bool has_nameable_type(const Variable& variable) {
  if (!variable.is_per_thread() || variable.has_attribute) {
    return false;
  }
  return !variable.is_auto || (variable.sort != Sort::reference && variable.initialiser &&
                               variable.initialiser->kind != Expression::Kind::list);
}

std::string type_of_value(const Analysis& analysis, const Expression& value) {
  const ExpressionWriter expressions(analysis, nullptr);
  return fmt::format("typename ::std::decay<decltype(({}))>::type", expressions.write(value));
}

std::string declare_type(const Analysis& analysis, const Variable& variable) {
  const ExpressionWriter expressions(analysis, nullptr);
  const std::string type = expressions.type_of(variable);
  if (variable.role == Variable::Role::parameter) {
    return fmt::format("typedef {} {};\n", type_of_argument(variable.name), type);
  }
  if (!variable.is_auto) {
    return fmt::format("typedef {};\n", expressions.declarator(variable, type));
  }
  const Tokens& tokens = analysis.tokens;
  const bool points_to_const =
      tokens.mentions(variable.specifiers, "const") && tokens[variable.declarator.first] == "*";
  return fmt::format(
      "typedef typename {}Deduced<{}, {}, {}>::Type {};\n", library,
      type_of_value(analysis, *own_expression(*analysis.uses.at(&variable).declaration)),
      points_to_const, variable.is_const, type);
}

}  // namespace cuweld::driver::loops
