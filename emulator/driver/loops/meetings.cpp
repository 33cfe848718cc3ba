#include "driver/loops/meetings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driver/loops/builtins.hpp"
#include "support/text.hpp"

namespace cuweld::driver::loops {

Meetings::Meetings(const Facts& facts) : facts_(facts) {
  prove(facts_.kernel.body, Spread::block, true);
  for (const Statement& statement : facts_.kernel.body) {
    for (Index at = statement.span.first; at < statement.span.end; ++at) {
      const std::string_view word = facts_.tokens[at].text;
      if (suggests_fibers(word) && !understood_.contains(at) && !facts_.kernel.names.contains(at)) {
        throw KeepsFibers{fmt::format("it uses {}", word), at};
      }
    }
  }
}

bool Meetings::is_block_group(const Expression& expression) const {
  if (const Variable* const variable = variable_in(expression); variable != nullptr) {
    return variable->initialiser && facts_.uses.at(variable).writes.empty() &&
           facts_.callees.builtin_called(*variable->initialiser) == "this_thread_block";
  }
  return facts_.callees.builtin_called(expression) == "this_thread_block";
}

bool Meetings::is_block_barrier(const Expression& call) const {
  if (call.kind != Expression::Kind::call) {
    return false;
  }
  const Expression& callee = call.operands[0];
  if (callee.kind == Expression::Kind::member) {
    return callee.word == "sync" && is_block_group(callee.operands[0]);
  }
  const std::string_view name = facts_.callees.builtin_called(call);
  return name == "__syncthreads" ||
         (name == "sync" && call.operands.size() == 2 && is_block_group(call.operands[1]));
}

bool Meetings::is_barrier(const Statement& statement) const {
  if (statement.kind != Statement::Kind::expression) {
    return false;
  }
  const Expression& call = *own_expression(statement);
  if (facts_.callees.builtin_called(call) == "__syncwarp") {
    return call.operands.size() == 1 || !facts_.callees.has_effects(call.operands[1]);
  }
  return is_block_barrier(call);
}

bool Meetings::is_only_for_barriers(const Variable& variable) const {
  const auto is_other_use = [&](const auto& name) {
    return name.second == &variable && name.first != variable.name &&
           !understood_.contains(name.first);
  };
  return variable.initialiser && is_block_group(*variable.initialiser) &&
         std::ranges::none_of(facts_.kernel.names, is_other_use);
}

bool Meetings::is_exchange(const Expression& call) const {
  const std::string_view name = facts_.callees.builtin_called(call);
  return (is_shuffle(name) || is_vote(name)) && call.operands.size() > 2;
}

// False unless C++ allows the exchanges to be done first, and the rest of the expression later.
bool Meetings::gather_exchanges(const Expression& expression,
                                std::vector<const Expression*>& found) const {
  using enum Expression::Kind;
  const auto has_effects = [&](const Expression& part) { return facts_.callees.has_effects(part); };
  if (is_exchange(expression)) {
    found.push_back(&expression);
    return std::ranges::none_of(expression.operands, has_effects);
  }
  if (!any_part(expression, [&](const Expression& part) { return is_exchange(part); })) {
    return !has_effects(expression);
  }
  const bool has_order = expression.kind == conditional || expression.kind == comma ||
                         expression.kind == list || expression.word == "&&" ||
                         expression.word == "||";
  return !has_order && std::ranges::all_of(expression.operands, [&](const Expression& operand) {
    return gather_exchanges(operand, found);
  });
}

std::vector<const Expression*> Meetings::exchanges_in(const Statement& statement) const {
  const Expression* const own = own_expression(statement);
  const bool is_simple = statement.kind == Statement::Kind::expression ||
                         statement.kind == Statement::Kind::declaration;
  std::vector<const Expression*> found;
  if (own == nullptr || !is_simple || !gather_exchanges(*own, found)) {
    return {};
  }
  return found;
}

bool Meetings::is_volatile_store(const Statement& statement) const {
  if (statement.kind != Statement::Kind::expression ||
      own_expression(statement)->kind != Expression::Kind::assignment) {
    return false;
  }
  const Expression& target = own_expression(statement)->operands[0];
  const bool may_be_volatile = facts_.volatile_names.lower_bound(target.span.first) !=
                               facts_.volatile_names.lower_bound(target.span.end);
  return !is_private(target) && may_be_volatile && !facts_.callees.has_effects(target) &&
         exchanges_in(statement).empty();
}

bool Meetings::are_in(const Statement& statement) const {
  return any_statement(statement, [&](const Statement& one) {
    return is_barrier(one) || is_volatile_store(one) || !exchanges_in(one).empty();
  });
}

void Meetings::prove(const Statements& list, Spread control, bool is_last) {
  for (const Statement& statement : list) {
    prove_simple(statement, control);
    prove_control(statement, control, is_last && &statement == &list.back());
  }
}

// A thread that has returned counts as having arrived, so a `return` is no control here.
void Meetings::prove_simple(const Statement& statement, Spread control) {
  const std::vector<const Expression*> exchanges = exchanges_in(statement);
  for (const Expression* const exchange : exchanges) {
    understood_.insert(exchange->operands[0].span.end - 1);
  }
  if (is_barrier(statement)) {
    for (Index at = statement.span.first; at < statement.span.end; ++at) {
      understood_.insert(at);
    }
  } else if (exchanges.empty()) {
    return;
  }
  if (is_block_barrier(*own_expression(statement)) && control != Spread::block) {
    throw KeepsFibers{"some threads of a block may miss this barrier", statement.span.first};
  }
  if (control == Spread::thread) {
    throw KeepsFibers{"some lanes of a warp may miss this operation", statement.span.first};
  }
  needs_whole_warps_ = needs_whole_warps_ || control == Spread::warp;
}

void Meetings::prove_control(const Statement& statement, Spread control, bool is_last) {
  using enum Statement::Kind;
  if (statement.kind == selection && (are_in(statement) || jumps_out(statement))) {
    throw KeepsFibers{"threads meet in a switch, or it continues a loop", statement.span.first};
  }
  if (statement.kind == loop) {
    if (facts_.watched_loops.contains(statement.span.first) && !ends_by_itself(statement)) {
      throw KeepsFibers{"a thread may wait for another in this loop", statement.span.first};
    }
    if (are_in(statement) && facts_.spreads.of_jumps(statement) != Spread::block) {
      throw KeepsFibers{"only some threads may break or continue this loop", statement.span.first};
    }
  }
  // Those who skip a last `if` have as good as returned.
  const bool is_return = is_last && statement.kind == branch && statement.otherwise.empty();
  const Spread within = is_return ? control : std::max(control, facts_.spreads.of(statement));
  prove(statement.start, control, false);
  prove(statement.body, within, is_last && statement.kind != loop);
  prove(statement.step, within, false);
  prove(statement.otherwise, within, is_last);
}

// Whether the number of its turns is settled when it begins, whatever memory holds later.
bool Meetings::ends_by_itself(const Statement& loop) const {
  const auto writes_in_loop = [&](const Variable& variable) {
    std::vector<Write> writes = facts_.uses.at(&variable).writes;
    std::erase_if(writes, [&](const Write& write) { return !has_item(write.controls, &loop); });
    return writes;
  };
  const auto is_arithmetic = [&](const Expression& expression) {
    return !facts_.callees.has_effects(expression) && !facts_.spreads.reads_memory(expression);
  };
  const auto is_step = [&](const Write& write) {
    const auto changes_too = [&](const Expression& part) {
      return part.variable != nullptr &&
             part.variable != variable_in(write.assignment->operands[0]) &&
             (loop.span.contains(part.variable->number) || !writes_in_loop(*part.variable).empty());
    };
    return write.statement != nullptr && write.controls.back() == &loop &&
           (write.value() == nullptr ||
            (is_arithmetic(*write.value()) && !any_part(*write.value(), changes_too)));
  };
  const auto changes_otherwise = [&](const Expression& part) {
    return part.variable != nullptr &&
           !std::ranges::all_of(writes_in_loop(*part.variable), is_step);
  };
  return loop.expression && is_arithmetic(*loop.expression) &&
         !any_part(*loop.expression, changes_otherwise) &&
         !contains_kind(loop, Statement::Kind::returns) &&
         std::ranges::none_of(loop.body, jumps_out);
}

}  // namespace cuweld::driver::loops
