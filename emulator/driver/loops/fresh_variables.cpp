#include "driver/loops/fresh_variables.hpp"

#include <algorithm>
#include <set>

namespace cuweld::driver::loops {
namespace {

class Refresher {
 public:
  Refresher(Kernel& kernel, const Uses& uses) : kernel_(kernel) {
    for (const auto& [at, variable] : kernel.names) {
      if (variable->role == Variable::Role::local && is_scalar(variable->sort) &&
          !uses.at(variable).escapes) {
        mentions_[variable].insert(at);
      }
    }
  }

  void refresh() {
    refresh_body(kernel_.body);
    rebind(kernel_.body);
  }

 private:
  void refresh_body(Statements& list) {
    if (!list.empty()) {
      refresh(list, list.back().span.end);
    }
  }

  // It goes backwards, so that each new variable takes over the mentions that later ones have left.
  // `end` is where a variable that was declared in the list would cease to be.
  void refresh(Statements& list, Index end) {
    for (auto statement = list.rbegin(); statement != list.rend(); ++statement) {
      if (statement->kind == Statement::Kind::expression) {
        try_to_declare(*statement, end);
      } else if (statement->kind == Statement::Kind::loop) {
        loops_.push_back(&*statement);
        refresh_body(statement->body);
        loops_.pop_back();
        refresh(statement->start, statement->span.end);
      } else if (statement->kind != Statement::Kind::selection) {
        // In a selection, a label could jump past the new declaration.
        refresh_body(statement->otherwise);
        refresh_body(statement->body);
      }
    }
  }

  void try_to_declare(Statement& statement, Index end) {
    const Expression& assignment = *own_expression(statement);
    if (assignment.word != "=" || !mentions_.contains(assignment.operands[0].variable)) {
      return;
    }
    const Variable& old = *assignment.operands[0].variable;
    std::set<Index>& mentions = mentions_.at(&old);
    // A loop could carry the value round to an earlier mention, or to the value's own.
    const auto carries_value = [&](const Statement* loop) {
      const bool is_declared_each_turn = old.name >= loop->body.front().span.first;
      return !is_declared_each_turn &&
             (has_within(mentions, {repeated_from(*loop), statement.span.first}) ||
              has_within(mentions, assignment.operands[1].span));
    };
    if (*mentions.rbegin() >= end || std::ranges::any_of(loops_, carries_value)) {
      return;
    }
    Variable& fresh = kernel_.variables.emplace_back(old);
    fresh.number = statement.span.first;
    fresh.initialiser = assignment.operands[1];
    fresh.has_equals_sign = true;
    kernel_.names[statement.span.first] = &fresh;
    mentions.erase(statement.span.first);
    for (auto at = mentions.lower_bound(statement.span.end); at != mentions.end();) {
      kernel_.names[*at] = &fresh;
      at = mentions.erase(at);
    }
    statement = {.kind = Statement::Kind::declaration, .span = statement.span, .variable = &fresh};
  }

  static Index repeated_from(const Statement& loop) {
    return loop.start.empty() ? loop.span.first : loop.start.back().span.end;
  }

  static bool has_within(const std::set<Index>& mentions, Span span) {
    return mentions.lower_bound(span.first) != mentions.lower_bound(span.end);
  }

  void rebind(Expression& expression) {
    if (expression.variable != nullptr) {
      expression.variable = kernel_.names.at(expression.span.first);
    }
    for (Expression& operand : expression.operands) {
      rebind(operand);
    }
  }

  void rebind(Statements& list) {
    for (Statement& statement : list) {
      std::optional<Expression>& own =
          statement.variable != nullptr ? statement.variable->initialiser : statement.expression;
      if (own) {
        rebind(*own);
      }
      for (Statements* part :
           {&statement.start, &statement.body, &statement.step, &statement.otherwise}) {
        rebind(*part);
      }
    }
  }

  Kernel& kernel_;
  /// The tokens that still mean each variable that could be replaced.
  std::map<const Variable*, std::set<Index>> mentions_;
  /// The loops whose bodies are around the list that is being read.
  std::vector<const Statement*> loops_;
};

}  // namespace

void make_fresh_variables(Kernel& kernel, const Uses& uses) { Refresher(kernel, uses).refresh(); }

}  // namespace cuweld::driver::loops
