#include "driver/loops/expression_writer.hpp"

#include <fmt/format.h>

#include "driver/loops/builtins.hpp"
#include "support/text.hpp"

namespace cuweld::driver::loops {
namespace {

/// Whether the address is that of a __shared__ variable, or of an element of one.
bool is_in_shared_memory(const Expression& whole) {
  using enum Expression::Kind;
  const Expression* place = &bare(whole);
  int subscripts = 1;
  if (place->kind == address) {
    subscripts = 0;
    for (place = &bare(place->operands[0]); place->kind == subscript; ++subscripts) {
      place = &bare(place->operands[0]);
    }
  } else if (place->kind == binary && place->word == "+") {
    place = &bare(place->operands[0]);
  }
  const Variable* const array = place->variable;
  return array != nullptr && array->dimensions == subscripts && array->is_shared();
}

}  // namespace

std::string ExpressionWriter::name_of(const Variable& variable) const {
  return fmt::format("cuweld_{}_{}", variable.number, analysis_.tokens[variable.name].text);
}

std::string ExpressionWriter::given_to(const Expression& meeting) {
  return fmt::format("cuweld_given_{}", meeting.span.first);
}

std::string ExpressionWriter::mention(const Variable& variable) const {
  if (needs_ != nullptr) {
    needs_->named.insert(&variable);
  } else if (analysis_.plan.storage_of(variable) != Storage::once) {
    return fmt::format("::std::declval<{}&>()", type_of(variable));
  }
  return name_of(variable);
}

std::string ExpressionWriter::copy(Span span) const {
  const Tokens& tokens = analysis_.tokens;
  std::string text;
  for (Index at = span.first; at < span.end; ++at) {
    if (at == span.first || tokens[at - 1].text.end() != tokens[at].text.begin()) {
      text += ' ';
    }
    if (const auto name = analysis_.kernel.names.find(at); name != analysis_.kernel.names.end()) {
      text += mention(*name->second);
    } else if (tokens[at] == type_of_word) {
      text += "__typeof__";
    } else {
      text += tokens[at].text;
    }
  }
  return text;
}

std::string ExpressionWriter::declarator(const Variable& variable, std::string_view name,
                                         std::string_view storage) const {
  const Tokens& tokens = analysis_.tokens;
  const auto write_part = [&](Span span) {
    std::string text;
    Index copied = span.first;
    for (Index at = span.first; at < span.end; ++at) {
      // With all threads in one function, another thread's pointer would break a `restrict`.
      if (at == variable.name || tokens.is_any(at, storage_words) ||
          tokens.is_any(at, "__restrict __restrict__")) {
        text += fmt::format("{} {}", copy({copied, at}), at == variable.name ? name : "");
        copied = at + 1;
      }
    }
    return text + copy({copied, span.end});
  };
  return fmt::format("{} {} {}", write_part(variable.specifiers), storage,
                     write_part(variable.declarator));
}

std::string ExpressionWriter::splice(const Expression& whole,
                                     const std::vector<std::string>& operands) const {
  std::string text;
  Index copied = whole.span.first;
  for (std::size_t position = 0; position < operands.size(); ++position) {
    const Span span = whole.operands[position].span;
    text += fmt::format("{} {}", copy({copied, span.first}), operands[position]);
    copied = span.end;
  }
  return text + copy({copied, whole.span.end});
}

std::vector<std::string> ExpressionWriter::write_operands(const Expression& whole) const {
  std::vector<std::string> texts;
  texts.reserve(whole.operands.size());
  for (const Expression& operand : whole.operands) {
    texts.push_back(write(operand));
  }
  return texts;
}

std::string ExpressionWriter::write(const Expression& expression) const {
  using enum Expression::Kind;
  switch (expression.kind) {
    case variable:
      return write_variable(*expression.variable);
    case assignment:
      return write_assignment(expression);
    case subscript:
      return write_subscript(expression);
    case cast:
      return write_cast(expression);
    case call:
      return write_call(expression);
    case address:
      // An address may lie outside the array, where the quick index is not exact.
      if (const Expression& element = bare(expression.operands[0]); element.kind == subscript) {
        return "&" + splice(element, write_operands(element));
      }
      [[fallthrough]];
    default:
      return splice(expression, write_operands(expression));
  }
}

// A class's operator could change the variable unseen. Then the copy does not compile.
std::string ExpressionWriter::write_variable(const Variable& variable) const {
  if (analysis_.plan.is_plain(variable) && !variable.is_const) {
    return fmt::format("{}read({})", library, mention(variable));
  }
  return mention(variable);
}

std::string ExpressionWriter::write_assignment(const Expression& assignment) const {
  std::vector<std::string> operands = write_operands(assignment);
  const Variable* const variable = variable_in(assignment.operands[0]);
  if (variable != nullptr) {
    operands[0] = mention(*variable);
    if (needs_ != nullptr) {
      needs_->changed.insert(variable);
    }
  }
  if (is_private(assignment.operands[0]) || !analysis_.has_volatile) {
    return splice(assignment, operands);
  }
  // This is no store that lanes were seen to make in step, so it must not be volatile.
  return fmt::format("({0}require<!{0}IsVolatile<decltype(({1}))>::value>(), {2})", library,
                     operands[0], splice(assignment, operands));
}

std::string ExpressionWriter::write_subscript(const Expression& subscript) const {
  constexpr long steepest = 64;
  std::vector<std::string> operands = write_operands(subscript);
  const long slope = analysis_.shapes.slope_of(subscript.operands[1]).value_or(0);
  if (needs_ != nullptr && slope != 0 && std::abs(slope) <= steepest) {
    operands[1] = fmt::format("{}QuickIndex<decltype(({})), {}>::of(({}), cuweld_x)", library,
                              operands[0], slope, operands[1]);
  }
  return splice(subscript, operands);
}

std::string ExpressionWriter::write_cast(const Expression& cast) const {
  const Tokens& tokens = analysis_.tokens;
  const Expression& operand = cast.operands[0];
  if (!may_be_scalar(cast.sort) || tokens.mentions(cast.type, type_keywords)) {
    return splice(cast, write_operands(cast));
  }
  // If the name is a function's after all, this does not compile.
  const std::string type = fmt::format("{}Same<{}>", library, copy(cast.type));
  std::string text = fmt::format("{} {}{} {}", copy({cast.span.first, cast.type.first}), type,
                                 copy({cast.type.end, operand.span.first}), write(operand));
  const auto may_change = [](const Expression& part) {
    return part.variable != nullptr && part.variable->is_per_thread();
  };
  if (cast.sort == Sort::unknown && any_part(operand, may_change)) {
    return fmt::format("({0}require<{0}HoldsNoAddress<{1}>::value>(), {2})", library, type, text);
  }
  return text;
}

std::string ExpressionWriter::write_call(const Expression& call) const {
  const std::string_view name = analysis_.callees.builtin_called(call);
  std::vector<std::string> operands = write_operands(call);
  if (is_shuffle(name) || is_vote(name)) {
    // The value has been left in the array.
    operands.erase(operands.begin() + 2);
    operands[0] = "0";
    if (needs_ != nullptr) {
      operands[0] = "cuweld_rank";
    }
    return fmt::format("{}.{}({})", given_to(call), name, fmt::join(operands, ", "));
  }
  if (is_atomic_builtin(name) && operands.size() > 1) {
    operands.back() +=
        fmt::format(", {}Unwatched<{}>()", library, is_in_shared_memory(call.operands[1]));
  } else if (is_listed(name, "fminf fmaxf rsqrtf") &&
             call.operands[0].span.end == call.span.first + 1) {
    operands[0] = fmt::format("{}inline_{}", library, name);
  }
  return splice(call, operands);
}

}  // namespace cuweld::driver::loops
