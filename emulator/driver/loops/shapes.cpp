#include "driver/loops/shapes.hpp"

#include <algorithm>
#include <cstdlib>

#include "driver/loops/builtins.hpp"
#include "support/text.hpp"

namespace cuweld::driver::loops {
namespace {

/// Keeps sums and products of such numbers far from overflow.
std::optional<long> if_small(long number) {
  constexpr long largest = 1 << 20;
  return std::abs(number) <= largest ? std::optional(number) : std::nullopt;
}

/// The operand of what changes no value: parentheses, a cast, or a cast's brackets.
const Expression* passed_through(const Expression& expression) {
  using enum Expression::Kind;
  const bool passes = expression.kind == parentheses ||
                      (expression.kind == cast && expression.sort != Sort::scalar) ||
                      (expression.kind == list && expression.operands.size() == 1);
  return passes ? expression.operands.data() : nullptr;
}

}  // namespace

const Expression* Shapes::only_value_of(const Expression& use) const {
  const Variable* const variable = use.variable;
  if (variable == nullptr || !variable->initialiser || !uses_.at(variable).writes.empty() ||
      variable->initialiser->span.contains(use.span.first)) {
    return nullptr;
  }
  return &*variable->initialiser;
}

std::optional<long> Shapes::slope_of(const Variable& variable) const {
  if (spreads_.of(variable) < Spread::thread) {
    return 0;
  }
  // An initialiser that names its own variable finds this entry.
  if (slopes_.try_emplace(&variable).second && spreads_.is_followed(variable) &&
      variable.initialiser && spreads_.only_shifts(variable)) {
    const std::optional<long> slope = slope_of(*variable.initialiser);
    slopes_[&variable] = slope == 0 || variable.sort != Sort::scalar ? slope : std::nullopt;
  }
  return slopes_[&variable];
}

std::optional<long> Shapes::slope_of(const Expression& expression) const {
  using enum Expression::Kind;
  if (expression.kind == variable) {
    return slope_of(*expression.variable);
  }
  if (expression.kind == index) {
    return spreads_.of(expression) == Spread::thread ? 1 : 0;
  }
  if (expression.kind == binary) {
    return slope_of_binary(expression);
  }
  if (const Expression* const inner = passed_through(expression); inner != nullptr) {
    return slope_of(*inner);
  }
  const auto is_level = [&](const Expression& operand) { return slope_of(operand) == 0; };
  if (std::ranges::all_of(expression.operands, is_level) && !callees_.has_effects(expression)) {
    return 0;
  }
  return std::nullopt;
}

std::optional<long> Shapes::slope_of_binary(const Expression& binary) const {
  const std::optional<long> left = slope_of(binary.operands[0]);
  const std::optional<long> right = slope_of(binary.operands[1]);
  if (!left || !right) {
    return std::nullopt;
  }
  if (binary.word == "+" || binary.word == "-") {
    return if_small(binary.word == "+" ? *left + *right : *left - *right);
  }
  if (left == 0 && right == 0) {
    return 0;
  }
  const std::optional<long> factor = number_in(binary.operands[left == 0 ? 0 : 1]);
  if (binary.word == "*" && factor) {
    return if_small((*left + *right) * *factor);
  }
  if (binary.word == "<<" && right == 0 && factor && *factor >= 0 && *factor < 20) {
    return if_small(*left * (1L << *factor));
  }
  return std::nullopt;
}

std::optional<long> Shapes::number_in(const Expression& expression) const {
  using enum Expression::Kind;
  if (expression.kind == literal) {
    const std::string_view digits =
        expression.word.substr(0, expression.word.find_first_of("uUlL"));
    return is_number(digits) && digits.size() < 7 ? if_small(leading_number(digits)) : std::nullopt;
  }
  if (const Expression* const inner = passed_through(expression); inner != nullptr) {
    return number_in(*inner);
  }
  if (const Expression* const value = only_value_of(expression); value != nullptr) {
    // Going further could take time that grows with each variable on the way.
    const auto names_own = [](const Expression& part) { return part.variable != nullptr; };
    return any_part(*value, names_own) ? std::nullopt : number_in(*value);
  }
  if (expression.kind != unary && expression.kind != binary) {
    return std::nullopt;
  }
  const std::optional<long> left = expression.kind == unary ? 0 : number_in(expression.operands[0]);
  const std::optional<long> right = number_in(expression.operands.back());
  if (!left || !right) {
    return std::nullopt;
  }
  if (expression.word == "+" || expression.word == "-") {
    return if_small(expression.word == "+" ? *left + *right : *left - *right);
  }
  if (expression.word == "/" && right != 0) {
    return *left / *right;
  }
  return expression.word == "*" ? if_small(*left * *right) : std::nullopt;
}

bool Shapes::is_constant(const Expression& expression) const {
  return !any_part(expression, [&](const Expression& part) {
    if (part.variable != nullptr) {
      return part.variable->role != Variable::Role::constant && !number_in(part);
    }
    return part.kind == Expression::Kind::index;
  }) && !spreads_.reads_memory(expression);
}

bool Shapes::is_cheap(const Expression& expression) const {
  return !any_part(expression, [&](const Expression& part) {
    if (part.kind == Expression::Kind::call) {
      return is_pure_builtin(callee_of(part)) && !is_cheap_builtin(callee_of(part));
    }
    return part.kind == Expression::Kind::binary && (part.word == "/" || part.word == "%") &&
           !is_constant(part.operands[1]);
  });
}

bool Shapes::is_guard(const Expression& condition) const {
  const Expression& test = bare(condition);
  const auto is_one = [&](const Expression& operand) { return is_guard(operand); };
  if (is_listed(test.word, "&& || !")) {
    return std::ranges::all_of(test.operands, is_one);
  }
  if (test.kind == Expression::Kind::binary && is_listed(test.word, "< > <= >= == !=")) {
    return slope_of(test.operands[0]) && slope_of(test.operands[1]);
  }
  const Expression* const value = only_value_of(test);
  return slope_of(test) || (value != nullptr && is_guard(*value));
}

bool Shapes::picks_one_column(const Expression& condition) const {
  const Expression& test = bare(condition);
  if (test.word == "&&") {
    return picks_one_column(test.operands[0]) || picks_one_column(test.operands[1]);
  }
  return test.word == "==" && slope_of(test.operands[0]) != slope_of(test.operands[1]);
}

std::optional<long> Shapes::most_turns_in(const Statements& list) const {
  long most = 1;
  for (const Statement& statement : list) {
    const std::optional<long> own = statement.kind == Statement::Kind::loop
                                        ? turns_of(statement)
                                        : most_turns_in(statement.body);
    const std::optional<long> other = most_turns_in(statement.otherwise);
    if (!own || !other) {
      return std::nullopt;
    }
    most = std::max({most, *own, *other});
  }
  return most;
}

std::optional<long> Shapes::turns_of(const Statement& loop) const {
  if (!loop.expression) {
    return std::nullopt;
  }
  const Expression& test = bare(*loop.expression);
  if (test.kind == Expression::Kind::literal) {
    // It is a macro's `do ... while (0)`, or else it ends by a jump.
    return is_listed(test.word, "0 false") ? most_turns_in(loop.body) : std::nullopt;
  }
  if (loop.start.empty() || test.kind != Expression::Kind::binary) {
    return std::nullopt;
  }
  const Expression* first = own_expression(loop.start[0]);
  if (first != nullptr && first->kind == Expression::Kind::assignment) {
    first = &first->operands.back();
  }
  const std::optional<long> within = most_turns_in(loop.body);
  if (first == nullptr || !is_constant(*first) || !is_constant(test.operands[1]) || !within) {
    return std::nullopt;
  }
  // A constant with a name is mostly the side of a tile.
  constexpr long usual_side = 16;
  const std::optional<long> from = number_in(*first);
  const std::optional<long> to = number_in(test.operands[1]);
  const long turns = from && to ? std::abs(*to - *from) + 1 : usual_side;
  return turns <= most_short_turns ? if_small(turns * *within) : std::nullopt;
}

bool Shapes::is_short(const Statement& loop) const {
  constexpr long most_tokens_written_out = 4000;
  const std::optional<long> turns = turns_of(loop);
  const Index tokens =
      loop.span.end - loop.span.first + callees_.reach_of(tokens_, loop.span).tokens;
  return turns && *turns * tokens <= most_tokens_written_out;
}

bool Shapes::is_best_in_step(const Statement& loop) const {
  constexpr long longest_stride = 4;
  const auto is_own_array = [](const Expression& part) {
    return part.variable != nullptr && part.variable->role == Variable::Role::local &&
           part.variable->dimensions > 0;
  };
  const auto is_scattered = [&](const Expression& part) {
    if (part.kind == Expression::Kind::dereference || part.kind == Expression::Kind::arrow) {
      return slope_of(part.operands[0]) != 0;
    }
    if (part.kind != Expression::Kind::subscript) {
      return false;
    }
    const std::optional<long> slope = slope_of(part.operands[1]);
    return slope_of(part.operands[0]) != 0 || !slope || std::abs(*slope) > longest_stride;
  };
  // A loop that strides over the grid pays off whatever else it touches.
  const auto strides = [&](const Expression& part) {
    return part.variable != nullptr && !uses_.at(part.variable).writes.empty() &&
           slope_of(part).value_or(0) != 0;
  };
  return loop.expression && !is_short(loop) && !any_expression(loop, is_own_array) &&
         (any_part(*loop.expression, strides) || !any_expression(loop, is_scattered));
}

}  // namespace cuweld::driver::loops
