#include "driver/loops/plan.hpp"

#include <algorithm>
#include <limits>

namespace cuweld::driver::loops {

std::vector<const Variable*> variables_in(const Kernel& kernel, Span span) {
  std::vector<const Variable*> found;
  const auto end = kernel.names.lower_bound(span.end);
  for (auto name = kernel.names.lower_bound(span.first); name != end; ++name) {
    found.push_back(name->second);
  }
  return found;
}

// What is lifted depends on where variables live, and the other way round. So each variable starts
// in the best place that it might have, and goes to slots once that proves impossible.
Plan::Plan(const Kernel& kernel, const Callees& callees, const Uses& uses, const Spreads& spreads,
           const Meetings& meetings, const Shapes& shapes)
    : kernel_(kernel),
      callees_(callees),
      uses_(uses),
      spreads_(spreads),
      meetings_(meetings),
      shapes_(shapes) {
  for (const Variable& variable : kernel.variables) {
    storage_[&variable] = best_storage_for(variable);
  }
  for (bool has_changed = true; has_changed;) {
    planned_.clear();
    lifted_.clear();
    choose_lifted(kernel.body);
    has_changed = false;
    for (const Variable& variable : kernel.variables) {
      if (storage_of(variable) != Storage::slots && !can_keep_storage(variable)) {
        storage_[&variable] = Storage::slots;
        has_changed = true;
      }
    }
  }
  for (const Variable& variable : kernel.variables) {
    if (!is_planned(*uses_.at(&variable).declaration)) {
      storage_[&variable] = Storage::inside;
    }
  }
  find_inside(kernel.body);
}

Storage Plan::best_storage_for(const Variable& variable) const {
  if (spreads_.of(variable) == Spread::block) {
    return Storage::once;
  }
  const bool can_be_recomputed = spreads_.is_followed(variable) && variable.initialiser &&
                                 !spreads_.reads_memory(*variable.initialiser) &&
                                 shapes_.is_cheap(*variable.initialiser) &&
                                 spreads_.only_shifts(variable);
  return can_be_recomputed ? Storage::recomputed : Storage::slots;
}

bool Plan::is_plain(const Variable& variable) const {
  return spreads_.is_followed(variable) &&
         (is_scalar(variable.sort) || spreads_.of(variable) < Spread::thread ||
          storage_of(variable) == Storage::recomputed);
}

bool Plan::needs_only(const Expression& expression, Storage deepest) const {
  return !callees_.has_effects(expression) &&
         std::ranges::all_of(variables_in(kernel_, expression.span),
                             [&](const Variable* named) { return storage_of(*named) <= deepest; });
}

bool Plan::is_known_to_block(const Expression& expression) const {
  return spreads_.of(expression) == Spread::block && needs_only(expression, Storage::once);
}

const Variable* Plan::changed_once_by(const Statement& statement) const {
  if (statement.kind != Statement::Kind::expression ||
      own_expression(statement)->kind != Expression::Kind::assignment) {
    return nullptr;
  }
  const Variable* const variable = variable_in(own_expression(statement)->operands[0]);
  const bool is_blocks = variable != nullptr && spreads_.is_followed(*variable) &&
                         storage_of(*variable) <= Storage::recomputed;
  return is_blocks ? variable : nullptr;
}

bool Plan::must_be_planned(const Statement& statement) const {
  return meetings_.are_in(statement) || jumps_out(statement);
}

void Plan::choose_lifted(const Statements& list) {
  const auto must = [&](const Statement& statement) { return must_be_planned(statement); };
  const auto last_needed = std::find_if(list.rbegin(), list.rend(), must).base();
  bool is_rest_best_whole = false;
  for (auto statement = list.begin(); statement != list.end(); ++statement) {
    is_rest_best_whole = is_rest_best_whole || is_best_left_whole(*statement);
    if (is_rest_best_whole && statement >= last_needed) {
      return;
    }
    planned_.insert(&*statement);
    const bool is_needed = must(*statement);
    if (!is_needed && !gains_by_lifting(*statement)) {
      continue;
    }
    lifted_.insert(&*statement);
    // Loops over one thread would only slow that thread's own loops.
    const bool is_for_one = !is_needed && statement->kind == Statement::Kind::branch &&
                            shapes_.picks_one_column(*own_expression(*statement));
    if (!is_for_one) {
      choose_lifted(statement->body);
    }
    for (const Statements* part : {&statement->start, &statement->step, &statement->otherwise}) {
      choose_lifted(*part);
    }
  }
}

// Whether to end no loop over threads after this, where there is a choice. Large variables would
// have to be kept for each thread, and the threads that are left after a return may be scattered.
bool Plan::is_best_left_whole(const Statement& statement) const {
  if (const Variable* const variable = statement.variable; variable != nullptr) {
    const bool is_own_array = variable->role == Variable::Role::local && variable->dimensions > 0;
    return is_own_array || (variable->role == Variable::Role::parameter &&
                            !is_scalar(variable->sort) && spreads_.of(*variable) != Spread::block);
  }
  return contains_kind(statement, Statement::Kind::returns) && !gains_by_lifting(statement);
}

bool Plan::gains_by_lifting(const Statement& statement) const {
  using enum Statement::Kind;
  if (statement.kind == block) {
    return true;
  }
  if ((statement.kind != branch && statement.kind != loop) || !statement.expression) {
    return false;
  }
  const Expression& condition = *statement.expression;
  const bool is_guard = needs_only(condition, Storage::recomputed) && shapes_.is_guard(condition) &&
                        shapes_.is_cheap(condition);
  if (!is_guard && !is_known_to_block(condition)) {
    return false;
  }
  if (statement.kind == loop) {
    return std::ranges::none_of(statement.body, jumps_out) && !contains_kind(statement, returns) &&
           shapes_.is_best_in_step(statement);
  }
  // The vectoriser does well enough with a branch that only chooses values.
  const auto does_more = [&](const Expression& part) {
    return part.kind == Expression::Kind::assignment ? variable_in(part.operands[0]) == nullptr
                                                     : part.kind == Expression::Kind::call;
  };
  return is_known_to_block(condition) || contains_kind(statement, loop) ||
         contains_kind(statement, returns) || any_expression(statement, does_more);
}

bool Plan::can_keep_storage(const Variable& variable) const {
  const Use& use = uses_.at(&variable);
  if (!is_planned(*use.declaration)) {
    return false;
  }
  if (!spreads_.is_followed(variable)) {
    return true;
  }
  const auto is_made_by_block = [&](const Write& write) {
    return is_planned(*write.statement) &&
           (write.value() == nullptr || is_known_to_block(*write.value()));
  };
  const Storage storage = storage_of(variable);
  return std::ranges::all_of(use.writes, is_made_by_block) &&
         (!variable.initialiser || needs_only(*variable.initialiser, storage)) &&
         (storage == Storage::once || has_steady_sources(variable));
}

bool Plan::has_steady_sources(const Variable& variable) const {
  const Use& use = uses_.at(&variable);
  const Span needed{use.declaration->span.first, use.needed_until + 1};
  const auto is_while_needed = [&](const Write& write) {
    return needed.contains(write.assignment->span.first);
  };
  std::set<const Variable*> seen;
  for (std::vector<const Variable*> unread = {&variable}; !unread.empty();) {
    const Statement& declaration = *uses_.at(unread.back()).declaration;
    unread.pop_back();
    for (const Variable* const source : variables_in(kernel_, own_expression(declaration)->span)) {
      if (source == &variable || std::ranges::any_of(uses_.at(source).writes, is_while_needed)) {
        return false;
      }
      if (seen.insert(source).second && storage_of(*source) == Storage::recomputed) {
        unread.push_back(source);
      }
    }
  }
  return true;
}

bool Plan::ends_loop_over_threads(const Statement& statement) const {
  if (!is_planned(statement)) {
    return false;
  }
  const Variable* const declared = statement.variable;
  const bool loads_once = declared != nullptr && storage_of(*declared) == Storage::once &&
                          declared->initialiser && spreads_.reads_memory(*declared->initialiser);
  return loads_once || is_lifted(statement) || changed_once_by(statement) != nullptr ||
         contains_kind(statement, Statement::Kind::returns);
}

// Something may point to a variable that is not plain, so that one must last as long as its scope.
void Plan::find_inside(const Statements& list) {
  Index next_end = std::numeric_limits<Index>::max();
  bool is_in_last_loop = true;
  for (auto statement = list.rbegin(); statement != list.rend(); ++statement) {
    if (const Variable* const variable = statement->variable;
        variable != nullptr && storage_of(*variable) == Storage::slots) {
      if (is_in_last_loop || (is_plain(*variable) && uses_.at(variable).needed_until < next_end)) {
        storage_[variable] = Storage::inside;
      }
    }
    if (ends_loop_over_threads(*statement)) {
      next_end = statement->span.first;
      is_in_last_loop = false;
    }
    if (is_lifted(*statement)) {
      find_inside(statement->body);
      find_inside(statement->otherwise);
    }
  }
}

}  // namespace cuweld::driver::loops
