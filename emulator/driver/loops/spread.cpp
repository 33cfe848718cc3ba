#include "driver/loops/spread.hpp"

#include <algorithm>

#include "driver/loops/joining.hpp"
#include "support/text.hpp"

namespace cuweld::driver::loops {

// All that could be the same for the block is first taken to be, until something shows otherwise.
Spreads::Spreads(const Tokens& tokens, const Kernel& kernel, const Callees& callees,
                 const Uses& uses)
    : tokens_(tokens), callees_(callees), uses_(uses) {
  for (const Variable& variable : kernel.variables) {
    spreads_[&variable] = first_guess(variable);
  }
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (const Variable& variable : kernel.variables) {
      if (!is_followed(variable) || of(variable) == Spread::thread) {
        continue;
      }
      if (const Spread spread = of_values(variable); spread > of(variable)) {
        spreads_[&variable] = spread;
        has_changed = true;
      }
    }
  }
}

bool Spreads::is_followed(const Variable& variable) const {
  const Use& use = uses_.at(&variable);
  const bool has_value =
      variable.role == Variable::Role::parameter || variable.initialiser || !use.writes.empty();
  return variable.is_per_thread() && may_be_scalar(variable.sort) && has_value && !use.escapes &&
         use.members.empty();
}

bool Spreads::is_common_object(const Variable& variable) const {
  const Use& use = uses_.at(&variable);
  const bool only_members_are_read = !use.escapes && !use.is_read_whole && use.writes.empty();
  return variable.role == Variable::Role::parameter && !is_followed(variable) &&
         (variable.is_const || only_members_are_read);
}

Spread Spreads::first_guess(const Variable& variable) const {
  const bool is_own = variable.is_per_thread() && !is_common_object(variable);
  return is_own && !is_followed(variable) ? Spread::thread : Spread::block;
}

Spread Spreads::of_values(const Variable& variable) const {
  Spread spread = variable.initialiser ? of(*variable.initialiser) : Spread::block;
  for (const Write& write : uses_.at(&variable).writes) {
    if (write.statement == nullptr) {
      return Spread::thread;
    }
    spread = std::max(spread, of_control(variable, write));
    if (write.value() != nullptr) {
      spread = std::max(spread, of(*write.value()));
    }
  }
  return spread;
}

Spread Spreads::of(const Expression& expression) const {
  return callees_.has_effects(expression) ? Spread::thread : of_part(expression);
}

Spread Spreads::of_part(const Expression& part) const {
  using enum Expression::Kind;
  if (part.kind == variable) {
    const bool is_whole_object =
        part.variable->sort == Sort::object && part.variable->role == Variable::Role::parameter;
    return is_whole_object ? Spread::thread : of(*part.variable);
  }
  if (part.kind == member && variable_in(part.operands[0]) != nullptr) {
    return of(*variable_in(part.operands[0]));
  }
  if ((part.kind == index || part.kind == global) && part.word == "threadIdx") {
    return tokens_.is_any(part.span.end - 1, "y z") ? Spread::warp : Spread::thread;
  }
  if (part.kind == binary && tells_warps_apart(part)) {
    return Spread::warp;
  }
  Spread spread = Spread::block;
  for (const Expression& operand : part.operands) {
    spread = std::max(spread, of_part(operand));
  }
  return spread;
}

// As in: threadIdx.x / 32, or threadIdx.x < 64.
bool Spreads::tells_warps_apart(const Expression& binary) const {
  const Expression& right = bare(binary.operands[1]);
  const bool is_literal = right.kind == Expression::Kind::literal;
  const bool is_whole_warps =
      (right.kind == Expression::Kind::global && right.word == "warpSize") ||
      (is_literal && is_listed(right.word, "32 32u 32U 64 128 256 512"));
  const bool divides = (binary.word == ">>" && is_literal && right.word == "5") ||
                       (is_listed(binary.word, "/ < >=") && is_whole_warps);
  return divides && counts_threads(binary.operands[0]);
}

// Whether it is threadIdx.x, or that plus blockIdx.x * blockDim.x, in a type that holds it.
bool Spreads::counts_threads(const Expression& expression) const {
  if (const Variable* const variable = variable_in(expression); variable != nullptr) {
    for (Index at = variable->specifiers.first; at < variable->specifiers.end; ++at) {
      if (!tokens_.is_any(at, "const auto int unsigned long uint size_t int32_t uint32_t")) {
        return false;
      }
    }
    return is_followed(*variable) && uses_.at(variable).writes.empty() && variable->initialiser &&
           variable->initialiser->span.end <= expression.span.first &&
           counts_threads(*variable->initialiser);
  }
  const Expression& value = bare(expression);
  return is_column_in_grid(tokens_, value) ||
         (value.kind == Expression::Kind::index && tokens_.text(value.span) == "threadIdx.x");
}

Spread Spreads::of_condition(const Statement& control) const {
  return control.expression && !control.is_constexpr ? of(*control.expression) : Spread::block;
}

std::optional<Spread> Spreads::of_jumps(const Statements& list, Statement::Kind kind) const {
  std::optional<Spread> spread;
  for (const Statement& statement : list) {
    if (statement.kind == kind) {
      spread = spread.value_or(Spread::block);
    } else if (statement.kind == Statement::Kind::selection && jumps_out(statement)) {
      return Spread::thread;
    } else if (statement.kind != Statement::Kind::loop &&
               statement.kind != Statement::Kind::selection) {
      const std::optional<Spread> within =
          std::max(of_jumps(statement.body, kind), of_jumps(statement.otherwise, kind));
      if (within) {
        spread = std::max({spread.value_or(Spread::block), *within, of_condition(statement)});
      }
    }
  }
  return spread;
}

Spread Spreads::of_jumps(const Statement& loop) const {
  return std::max(of_jumps(loop.body, Statement::Kind::breaks),
                  of_jumps(loop.body, Statement::Kind::continues))
      .value_or(Spread::block);
}

// Threads that part at a `continue` may also part at a `break` that only some of them reach.
Spread Spreads::of_exit(const Statement& loop) const {
  const bool has_break = of_jumps(loop.body, Statement::Kind::breaks).has_value();
  return has_break ? of(loop) : of_condition(loop);
}

Spread Spreads::of(const Statement& control) const {
  if (control.kind == Statement::Kind::selection) {
    return Spread::thread;
  }
  if (control.kind != Statement::Kind::loop) {
    return of_condition(control);
  }
  return std::max(of_condition(control), of_jumps(control));
}

// Threads may leave a loop at different turns. That does not matter to a variable that only the
// loop needs, such as its counter.
Spread Spreads::of_control(const Variable& variable, const Write& write) const {
  Spread spread = Spread::block;
  bool is_in_outer_loop = false;
  for (const Statement* const control : write.controls) {
    if (control->kind != Statement::Kind::loop) {
      spread = std::max(spread, of(*control));
      continue;
    }
    if (is_in_outer_loop || uses_.at(&variable).needed_until >= control->span.end) {
      spread = std::max(spread, of_exit(*control));
    }
    is_in_outer_loop = true;
    if (!write.is_step || control != write.controls.back()) {
      spread = std::max(
          spread, of_jumps(control->body, Statement::Kind::continues).value_or(Spread::block));
    }
  }
  return spread;
}

bool Spreads::only_shifts(const Variable& variable) const {
  const auto shifts = [&](const Write& write) {
    return write.statement != nullptr && is_listed(write.assignment->word, "+= -= ++ --") &&
           (write.value() == nullptr || of(*write.value()) == Spread::block) &&
           of_control(variable, write) == Spread::block;
  };
  const std::vector<Write>& writes = uses_.at(&variable).writes;
  return writes.empty() || ((variable.sort == Sort::integer || variable.is_auto) &&
                            std::ranges::all_of(writes, shifts));
}

bool Spreads::reads_memory(const Expression& expression) const {
  using enum Expression::Kind;
  const Expression* whole = &expression;
  if (whole->kind == address && whole->operands[0].kind == subscript) {
    whole = &whole->operands.front();
  } else if (whole->kind == subscript || whole->kind == dereference || whole->kind == arrow) {
    return true;
  }
  if (whole->kind == global) {
    return callees_.is_in_memory(whole->word);
  }
  if (const Variable* const own = whole->variable; own != nullptr) {
    // An array's name is only its address.
    return own->role != Variable::Role::constant && own->dimensions == 0 && !is_followed(*own) &&
           !is_common_object(*own);
  }
  return std::ranges::any_of(whole->operands,
                             [&](const Expression& operand) { return reads_memory(operand); });
}

}  // namespace cuweld::driver::loops
