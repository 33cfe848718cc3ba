#include "driver/loops/joining.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace cuweld::driver::loops {
namespace {

bool tells_blocks_apart(const Tokens& tokens, const Expression& expression) {
  if (is_column_in_grid(tokens, expression)) {
    return false;
  }
  if (expression.word == "threadIdx" || expression.word == "blockIdx") {
    return !tokens.is_any(expression.span.end - 1, "y z");
  }
  return std::ranges::any_of(expression.operands, [&](const Expression& operand) {
    return tells_blocks_apart(tokens, operand);
  });
}

}  // namespace

bool is_column_in_grid(const Tokens& tokens, const Expression& expression) {
  constexpr Index most_tokens = 19;
  const Expression& sum = bare(expression);
  if (sum.word != "+" || sum.span.end - sum.span.first > most_tokens ||
      any_part(sum, [](const Expression& part) { return part.variable != nullptr; })) {
    return false;
  }
  const auto text_of = [&](const Expression& term) {
    return without_spaces(tokens.text(bare(term).span));
  };
  const auto is_in_order = [&](const Expression& thread, const Expression& block) {
    return text_of(thread) == "threadIdx.x" &&
           is_any_of(text_of(block), {"blockIdx.x*blockDim.x", "blockDim.x*blockIdx.x"});
  };
  return is_in_order(sum.operands.front(), sum.operands.back()) ||
         is_in_order(sum.operands.back(), sum.operands.front());
}

bool can_join_blocks(const Tokens& tokens, const Kernel& kernel) {
  const auto can_tell = [&](const Statement& whole) {
    return any_statement(whole, [&](const Statement& statement) {
      const Expression* const own = own_expression(statement);
      return own != nullptr && tells_blocks_apart(tokens, *own);
    });
  };
  return std::ranges::none_of(kernel.variables, &Variable::is_shared) &&
         std::ranges::none_of(kernel.body, can_tell);
}

}  // namespace cuweld::driver::loops
