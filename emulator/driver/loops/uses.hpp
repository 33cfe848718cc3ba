#pragma once

#include "driver/loops/callees.hpp"
#include "driver/loops/syntax.hpp"

namespace cuweld::driver::loops {

/// The branches, loops and selections around something, with the innermost last.
using Controls = std::vector<const Statement*>;

struct Write {
  const Expression* assignment = nullptr;
  /// Null if the assignment is only a part of an expression.
  const Statement* statement = nullptr;
  /// Only those within the variable's scope.
  Controls controls;
  /// It is in the last part of the head of a `for`, which no `continue` skips.
  bool is_step = false;

  /// Null for `++` and `--`.
  [[nodiscard]] const Expression* value() const {
    return assignment->operands.size() > 1 ? &assignment->operands[1] : nullptr;
  }
};

/// What a kernel does with one of its variables.
struct Use {
  const Statement* declaration = nullptr;
  std::vector<Write> writes;
  /// Its address may be known elsewhere, so the writes above may not be all.
  bool escapes = false;
  /// The members that are read, as in `a.b.c`, and whether it is ever read whole.
  std::vector<const Expression*> members;
  bool is_read_whole = false;
  /// Its value is needed up to this token: its last mention, or the end of a loop around that.
  Index needed_until = 0;
  /// How many controls are around its declaration.
  std::size_t depth = 0;
};

using Uses = std::map<const Variable*, Use>;

Uses find_uses(const Kernel& kernel, const Callees& callees);

}  // namespace cuweld::driver::loops
