#include "driver/loops/inliner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driver/loops/inlined_call.hpp"
#include "driver/loops/parser.hpp"
#include "support/text.hpp"

namespace cuweld::driver::loops {
namespace {

class Inliner {
 public:
  Inliner(KernelText& text, const Tokens& file, const Declaration& kernel, const TypeNames& types,
          const Callees& callees)
      : text_(text), file_(file), kernel_(kernel), types_(types), callees_(callees) {}

  void run(Index most_tokens) {
    // Each call makes it longer, so this also ends a recursion.
    for (int number = 0; text_.tokens().size() < most_tokens; ++number) {
      const Kernel parsed = parse_kernel(text_.tokens(), types_, 0, text_.body());
      const std::optional<Place> place = find_place(parsed.body);
      if (!place || !write_callee(parsed, *place, number)) {
        return;
      }
    }
  }

 private:
  struct Place {
    const Statement* statement;
    const Expression* call;
  };

  std::optional<Place> find_place(const Statements& list) {
    for (const Statement& statement : list) {
      const Expression* const own = own_expression(statement);
      const bool is_simple = statement.kind == Statement::Kind::expression ||
                             statement.kind == Statement::Kind::declaration;
      if (const Expression* const call = is_simple && own != nullptr ? find_call(*own) : nullptr) {
        return Place{&statement, call};
      }
      for (const Statements* part : {&statement.body, &statement.otherwise}) {
        if (const std::optional<Place> place = find_place(*part)) {
          return place;
        }
      }
    }
    return std::nullopt;
  }

  /// A call that waits, and that C++ allows to be made before the rest of the expression.
  const Expression* find_call(const Expression& expression) {
    using enum Expression::Kind;
    if (expression.kind == assignment) {
      return expression.operands.size() > 1 ? find_call(expression.operands[1]) : nullptr;
    }
    const bool has_no_order =
        (expression.kind == binary && !is_listed(expression.word, "&& || << >>")) ||
        expression.kind == parentheses || expression.kind == unary || expression.kind == cast ||
        !callee_of(expression).empty();
    if (!has_no_order) {
      return nullptr;
    }
    for (const Expression& operand : expression.operands) {
      if (const Expression* const found = find_call(operand)) {
        return found;
      }
    }
    return callees_.reach_of(callee_of(expression)).wait ? &expression : nullptr;
  }

  /// From its first token to its semicolon. Absent if it is one of several that share those.
  [[nodiscard]] std::optional<Span> whole_of(const Statement& statement) const {
    const Tokens& tokens = text_.tokens();
    const Variable* const variable = statement.variable;
    const bool is_first = variable != nullptr ? variable->specifiers.end == statement.span.first
                                              : tokens[statement.span.first - 1] != ",";
    if (!is_first || tokens[statement.span.end] != ";") {
      return std::nullopt;
    }
    return Span{variable != nullptr ? variable->specifiers.first : statement.span.first,
                statement.span.end + 1};
  }

  /// The names that could hide those which a callee takes from outside itself.
  [[nodiscard]] std::set<std::string_view> names_in_kernel(const Kernel& parsed) const {
    std::set<std::string_view> names;
    for (const Variable& variable : parsed.variables) {
      names.insert(text_.tokens()[variable.name].text);
    }
    if (kernel_.template_parameters) {
      for (const Declarator& one : read_template_parameters(file_, *kernel_.template_parameters)) {
        names.insert(file_[one.name].text);
      }
    }
    return names;
  }

  bool write_callee(const Kernel& parsed, Place place, int number) {
    const Expression& call = *place.call;
    const Declaration* const callee = callees_.movable_into(kernel_, callee_of(call));
    const std::optional<Span> whole = whole_of(*place.statement);
    if (callee == nullptr || !whole || text_.tokens()[call.span.first] != callee_of(call)) {
      return false;
    }
    // All calls of a function use the same shared variables, and two copies of it would not.
    if (file_.mentions(callee->span, "__shared__") && !with_shared_.insert(callee).second) {
      return false;
    }
    const std::optional<InlinedCall> inlined =
        write_call({text_, file_, types_, *callee, call, names_in_kernel(parsed),
                    fmt::format("{}{}_", start_of_inlined_name, number)});
    if (!inlined) {
      return false;
    }
    KernelText::Pieces pieces = inlined->before;
    const auto add = [&](const KernelText::Pieces& more) {
      pieces.insert(pieces.end(), more.begin(), more.end());
    };
    if (place.statement->variable != nullptr || &call != own_expression(*place.statement)) {
      add(text_.pieces_of({whole->first, call.span.first}));
      add(inlined->result);
      add(text_.pieces_of({call.span.end, whole->end}));
    }
    if (place.statement->variable == nullptr) {
      // It may be all that an `if` controls.
      const KernelText::Pieces braces = text_.pieces_for("{}", callee->name);
      pieces.insert(pieces.begin(), braces.front());
      pieces.push_back(braces.back());
    }
    text_.replace(*whole, pieces);
    return true;
  }

  KernelText& text_;
  const Tokens& file_;
  const Declaration& kernel_;
  const TypeNames& types_;
  const Callees& callees_;
  std::set<const Declaration*> with_shared_;
};

}  // namespace

void inline_waiting_callees(KernelText& text, const Tokens& file, const Declaration& kernel,
                            const TypeNames& types, const Callees& callees, Index most_tokens) {
  Inliner(text, file, kernel, types, callees).run(most_tokens);
}

}  // namespace cuweld::driver::loops
