#include "driver/loops/statement_writer.hpp"

#include <fmt/format.h>

namespace cuweld::driver::loops {
namespace {

std::string declare_parameter(const Analysis& analysis, const ExpressionWriter& expressions,
                              const Variable& parameter) {
  const std::string type = type_of_argument(parameter.name);
  const std::string name = expressions.name_of(parameter);
  const std::string argument = argument_for(parameter.name);
  if (analysis.plan.is_plain(parameter)) {
    return fmt::format("{} {} = {};\n", type, name, argument);
  }
  if (analysis.spreads.is_common_object(parameter)) {
    return fmt::format("{}& {} = {};\n", type, name, argument);
  }
  return fmt::format(
      "{0}ByteCopy<{1}> {2}_bytes(__builtin_addressof({3})); {1}& {2} = {2}_bytes;\n", library,
      type, name, argument);
}

}  // namespace

std::string argument_for(Index parameter_name) {
  return fmt::format("cuweld_argument_{}", parameter_name);
}

std::string type_of_argument(Index parameter_name) {
  return argument_for(parameter_name) + "_type";
}

// driver/variables.cpp does the same for the __shared__ variables of the kernel itself.
std::string write_declaration(const Analysis& analysis, const ExpressionWriter& expressions,
                              const Variable& variable) {
  using enum Variable::Role;
  const std::string name = expressions.name_of(variable);
  if (variable.role == parameter) {
    return declare_parameter(analysis, expressions, variable);
  }
  if (variable.role == dynamic_shared) {
    return fmt::format("{} = {}DynamicShared{{}};\n",
                       expressions.declarator(variable, "(&" + name + ")"), library);
  }
  if (variable.role == shared) {
    return fmt::format("alignas(64) {};\n",
                       expressions.declarator(variable, name, "static thread_local"));
  }
  std::string text = expressions.declarator(variable, name);
  for (const std::string_view word : {"typedef ", "static ", "constexpr "}) {
    if (analysis.tokens.mentions(variable.specifiers, word)) {
      text.insert(0, word);
    }
  }
  if (variable.initialiser) {
    text += (variable.has_equals_sign ? " = " : "") + expressions.write(*variable.initialiser);
  }
  return text + ";\n";
}

StatementWriter::StatementWriter(const Analysis& analysis, Needs& needs, std::string end_label)
    : analysis_(analysis),
      needs_(needs),
      expressions_(analysis, &needs),
      conditions_(analysis, expressions_),
      end_label_(std::move(end_label)) {}

std::string StatementWriter::write_all(const Statements& list) const {
  std::string text = "{\n";
  for (const Statement& statement : list) {
    text += write(statement);
  }
  return text + "}\n";
}

std::string StatementWriter::write(const Statement& statement) const {
  using enum Statement::Kind;
  if (statement.kind == loop) {
    return write_loop(statement);
  }
  if (const Variable* const variable = statement.variable; variable != nullptr) {
    if (analysis_.plan.storage_of(*variable) == Storage::slots) {
      return conditions_.of_values(statement) + write_in_slot(*variable);
    }
    const std::string type = fmt::format("decltype({})", expressions_.name_of(*variable));
    return write_declaration(analysis_, expressions_, *variable) +
           conditions_.of_values(statement) + conditions_.of_variable(*variable, type);
  }
  const std::string checks = conditions_.of_values(statement);
  const std::string own = statement.expression ? expressions_.write(*statement.expression) : "";
  switch (statement.kind) {
    case block:
      return write_all(statement.body);
    case expression:
      return fmt::format("{}{};\n", checks, own);
    case branch:
      return fmt::format("{}if {}({}) {}else {}", checks,
                         statement.is_constexpr ? "constexpr " : "", own, write_all(statement.body),
                         write_all(statement.otherwise));
    case selection:
      return fmt::format("switch ({}) {}", own, write_all(statement.body));
    case returns:
      return fmt::format("{{ cuweld_has_returned = true; goto {}; }}\n", end_label_);
    default:
      return expressions_.copy(statement.span) + ";\n";
  }
}

std::string StatementWriter::write_loop(const Statement& loop) const {
  std::string text = "{\n";
  for (const Statement& statement : loop.start) {
    text += write(statement);
  }
  text += conditions_.of_values(loop);
  std::vector<std::string> steps;
  for (const Statement& step : loop.step) {
    text += conditions_.of_values(step);
    steps.push_back(fmt::format("(void)({})", expressions_.write(*own_expression(step))));
  }
  const std::string condition = loop.expression ? expressions_.write(*loop.expression) : "";
  if (loop.is_do_loop) {
    return text + fmt::format("do {}while ({});\n}}\n", write_all(loop.body), condition);
  }
  if (analysis_.shapes.is_short(loop)) {
    // Only an innermost loop is vectorised, and that is to be the one over threads.
    text += fmt::format("#pragma {}unroll {}\n", analysis_.file.is_from_clang() ? "" : "GCC ",
                        Shapes::most_short_turns);
  }
  return text + fmt::format("for (; {}; {}) {}}}\n", condition, fmt::join(steps, ", "),
                            write_all(loop.body));
}

std::string StatementWriter::write_in_slot(const Variable& variable) const {
  const std::string name = expressions_.name_of(variable);
  const std::string type = expressions_.type_of(variable);
  const bool is_parameter = variable.role == Variable::Role::parameter;
  std::string value = variable.initialiser ? expressions_.write(*variable.initialiser) : "";
  if (analysis_.plan.is_plain(variable)) {
    if (!is_parameter && !variable.initialiser) {
      return "";
    }
    needs_.named.insert(&variable);
    needs_.changed.insert(&variable);
    return fmt::format("{} = {};\n", name, is_parameter ? argument_for(variable.name) : value);
  }
  const std::string place = fmt::format("{}_slots.place(cuweld_rank)", name);
  if (is_parameter) {
    return fmt::format("__builtin_memcpy({}, __builtin_addressof({}), sizeof({}));\n", place,
                       argument_for(variable.name), type);
  }
  if (variable.initialiser && variable.initialiser->kind != Expression::Kind::list) {
    // A `return` converts its value just as `=` does.
    value = fmt::format("([&]() -> {} {{ return {}; }}())", type, value);
  }
  return fmt::format("::new ({}) typename ::std::remove_const<{}>::type{};\n", place, type, value);
}

}  // namespace cuweld::driver::loops
