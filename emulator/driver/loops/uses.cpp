#include "driver/loops/uses.hpp"

#include <algorithm>

namespace cuweld::driver::loops {
namespace {

/// What becomes of an expression's result.
enum class Fate {
  read,
  /// Its address may be taken.
  escapes,
  /// An object is made of it, whose operators may have kept the addresses of their operands.
  kept,
};

/// Its operators may take their other operand by reference.
bool is_object(const Expression& operand) {
  const Expression& value = bare(operand);
  if (value.variable != nullptr) {
    return value.variable->sort == Sort::object && value.variable->dimensions == 0;
  }
  return value.sort == Sort::object ||
         (value.kind == Expression::Kind::binary && is_object(value.operands[0]));
}

class UseFinder {
 public:
  UseFinder(const Kernel& kernel, const Callees& callees) : kernel_(kernel), callees_(callees) {}

  Uses find() {
    visit(kernel_.body);
    return std::move(uses_);
  }

 private:
  void visit(const Statements& list) {
    for (const Statement& statement : list) {
      visit(statement);
    }
  }

  void visit(const Statement& statement) {
    using enum Statement::Kind;
    if (statement.kind == declaration) {
      visit_declaration(statement);
      return;
    }
    visit(statement.start);
    const bool is_control =
        statement.kind == branch || statement.kind == loop || statement.kind == selection;
    if (is_control) {
      controls_.push_back(&statement);
    }
    if (statement.expression) {
      note_mentions(statement.expression->span);
      statement_ = is_control ? nullptr : &statement;
      visit(*statement.expression, Fate::read);
    } else if (statement.kind == label) {
      note_mentions(statement.span);
    }
    visit(statement.body);
    visit(statement.otherwise);
    is_in_step_ = true;
    visit(statement.step);
    is_in_step_ = false;
    if (is_control) {
      controls_.pop_back();
    }
  }

  void visit_declaration(const Statement& declaration) {
    const Variable& variable = *declaration.variable;
    Use& use = uses_[&variable];
    use.declaration = &declaration;
    use.depth = controls_.size();
    for (const Span span : {variable.specifiers, Span{variable.name + 1, variable.declarator.end},
                            declaration.span}) {
      note_mentions(span);
    }
    statement_ = nullptr;
    if (variable.initialiser) {
      visit(*variable.initialiser, may_be_scalar(variable.sort) ? Fate::read : Fate::kept);
    }
  }

  void note_mentions(Span span) {
    const auto end = kernel_.names.lower_bound(span.end);
    for (auto name = kernel_.names.lower_bound(span.first); name != end; ++name) {
      Use& use = uses_[name->second];
      const Controls around = controls_within(use);
      const auto loop = std::ranges::find(around, Statement::Kind::loop, &Statement::kind);
      const Index until = loop != around.end() ? (*loop)->span.end - 1 : name->first;
      use.needed_until = std::max(use.needed_until, until);
    }
  }

  [[nodiscard]] Controls controls_within(const Use& use) const {
    return {controls_.begin() + static_cast<std::ptrdiff_t>(std::min(use.depth, controls_.size())),
            controls_.end()};
  }

  void visit(const Expression& expression, Fate fate) {
    using enum Expression::Kind;
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
      case variable:
        uses_[expression.variable].is_read_whole = true;
        uses_[expression.variable].escapes |= fate != Fate::read;
        return;
      case member:
        visit_member(expression, fate);
        return;
      case assignment:
        visit_assignment(expression, fate);
        return;
      case call:
        visit_call(expression, fate);
        return;
      default:
        for (std::size_t position = 0; position < operands.size(); ++position) {
          visit(operands[position], fate_of_operand(expression, position, fate));
        }
    }
  }

  static Fate fate_of_operand(const Expression& whole, std::size_t position, Fate fate) {
    using enum Expression::Kind;
    switch (whole.kind) {
      case parentheses:
      case list:
      case comma:
        return fate;
      case conditional:
        return position == 0 ? Fate::read : fate;
      case address:
        return Fate::escapes;
      case cast:
        if (is_scalar(whole.sort)) {
          return Fate::read;
        }
        return whole.sort == Sort::unknown ? fate : Fate::escapes;
      case binary:
        if (is_object(whole.operands[1 - position])) {
          return Fate::escapes;
        }
        [[fallthrough]];
      case unary:
        return fate == Fate::kept ? fate : Fate::read;
      default:
        return Fate::read;
    }
  }

  void visit_member(const Expression& whole, Fate fate) {
    const Expression* root = &whole;
    while (root->kind == Expression::Kind::member) {
      root = &bare(root->operands[0]);
    }
    if (root->variable != nullptr && fate == Fate::read) {
      uses_[root->variable].members.push_back(&whole);
    } else {
      visit(*root, fate);
    }
  }

  void visit_assignment(const Expression& assignment, Fate fate) {
    const Expression& target = assignment.operands[0];
    if (const Variable* const variable = variable_in(target); variable != nullptr) {
      Use& use = uses_[variable];
      const bool is_whole = statement_ != nullptr && own_expression(*statement_) == &assignment;
      use.writes.push_back(
          {&assignment, is_whole ? statement_ : nullptr, controls_within(use), is_in_step_});
      // An assignment's result is its target.
      use.escapes |= fate != Fate::read;
    } else {
      visit(target, Fate::escapes);
    }
    if (assignment.operands.size() > 1) {
      visit(assignment.operands[1], Fate::read);
    }
  }

  void visit_call(const Expression& call, Fate fate) {
    const Variable* const pointer = variable_in(call.operands[0]);
    const bool is_pointer = pointer != nullptr && is_scalar(pointer->sort);
    visit(call.operands[0], is_pointer ? Fate::read : Fate::escapes);
    // std::min and std::max give back a reference to one of their arguments.
    const bool may_give_argument =
        fate != Fate::read && (callee_of(call) == "min" || callee_of(call) == "max");
    for (std::size_t position = 0; position + 1 < call.operands.size(); ++position) {
      const bool is_copied = callees_.takes_value(call, position) && !may_give_argument;
      visit(call.operands[position + 1], is_copied ? Fate::read : Fate::escapes);
    }
  }

  const Kernel& kernel_;
  const Callees& callees_;
  Uses uses_;
  Controls controls_;
  /// The expression statement that is being visited.
  const Statement* statement_ = nullptr;
  bool is_in_step_ = false;
};

}  // namespace

Uses find_uses(const Kernel& kernel, const Callees& callees) {
  return UseFinder(kernel, callees).find();
}

}  // namespace cuweld::driver::loops
