// A kernel's body as a tree. README.md has a worked example of what becomes of it.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "source/tokens.hpp"

namespace cuweld::driver::loops {

/// Thrown by any step that meets what it cannot prove right.
struct KeepsFibers {
  /// Completes "it keeps its fibers, because ...".
  std::string reason;
  Index at = 0;
};

/// What a type's spelling tells. Where a proof rests on it, the host compiler checks it.
enum class Sort {
  integer,
  /// Any other number, an enum or a pointer.
  scalar,
  /// A template's parameter, or `auto`.
  unknown,
  /// A class or an array.
  object,
  reference,
};

inline bool is_scalar(Sort sort) { return sort == Sort::integer || sort == Sort::scalar; }
inline bool may_be_scalar(Sort sort) { return is_scalar(sort) || sort == Sort::unknown; }

struct Variable;

struct Expression {
  enum class Kind {
    literal,
    variable,
    /// A name that the kernel does not declare.
    global,
    /// threadIdx.x and its kin.
    index,
    /// sizeof or alignof.
    size,
    parentheses,
    unary,
    dereference,
    address,
    binary,
    comma,
    conditional,
    /// With `++` and `--`, which have no second operand.
    assignment,
    cast,
    /// The first operand is what is called.
    call,
    subscript,
    member,
    arrow,
    /// In braces, or the arguments of a variable's constructor.
    list,
  };

  Kind kind = Kind::literal;
  Span span;
  /// The operator, the last word of a name, or the member. For an index, it is the variable's name.
  std::string_view word;
  std::vector<Expression> operands;
  Variable* variable = nullptr;
  /// The type that a cast names.
  Span type = {};
  Sort sort = Sort::unknown;
};

struct Variable {
  enum class Role {
    local,
    parameter,
    shared,
    dynamic_shared,
    /// It is constexpr, static const, or a const that is made of literals.
    constant,
    /// A typedef, which is no variable but hides names as one does.
    type,
  };

  Role role = Role::local;
  Sort sort = Sort::unknown;
  Index name = 0;
  /// The token at which it comes to be. No other variable has the same.
  Index number = 0;
  Span specifiers;
  /// The name, with its stars and bounds.
  Span declarator;
  /// How many bounds it has, if it is an array.
  int dimensions = 0;
  bool is_const = false;
  bool is_auto = false;
  std::optional<Expression> initialiser;
  bool has_equals_sign = false;
  bool has_attribute = false;

  /// Each thread has one of its own.
  [[nodiscard]] bool is_per_thread() const {
    return role == Role::local || role == Role::parameter;
  }
  [[nodiscard]] bool is_shared() const {
    return role == Role::shared || role == Role::dynamic_shared;
  }
};

struct Statement;
using Statements = std::vector<Statement>;

struct Statement {
  enum class Kind {
    block,
    /// Of one variable: `int a, b;` is two statements.
    declaration,
    /// `a += 1, b += 2;` is two of these too.
    expression,
    branch,
    loop,
    selection,
    /// Of a selection's case.
    label,
    breaks,
    continues,
    returns,
  };

  Kind kind = Kind::block;
  Span span;
  Variable* variable = nullptr;
  /// The expression itself, or the condition.
  std::optional<Expression> expression = {};
  /// These have no braces of their own.
  Statements start = {};
  Statements body = {};
  Statements step = {};
  Statements otherwise = {};
  bool is_do_loop = false;
  bool is_constexpr = false;
};

struct Kernel {
  /// It begins with a declaration for each parameter that has a name.
  Statements body;
  std::deque<Variable> variables;
  /// Each token that names one of the variables, with their declarations.
  std::map<Index, Variable*> names;
};

/// The expression within any parentheses.
const Expression& bare(const Expression& expression);
/// Null unless the expression is just a variable of the kernel.
Variable* variable_in(const Expression& expression);
/// Whether a store to it can be seen by no other thread.
bool is_private(const Expression& target);
/// The last word of the name that is called, if the expression is a call by name.
std::string_view callee_of(const Expression& expression);
/// What the statement itself evaluates, without those that it controls. It may be null.
const Expression* own_expression(const Statement& statement);

template <typename Test>
bool any_part(const Expression& expression, const Test& test) {
  for (const Expression& operand : expression.operands) {
    if (any_part(operand, test)) {
      return true;
    }
  }
  return test(expression);
}

/// Tests the statement and all within it.
template <typename Test>
bool any_statement(const Statement& whole, const Test& test) {
  for (const Statements* part : {&whole.start, &whole.body, &whole.step, &whole.otherwise}) {
    for (const Statement& statement : *part) {
      if (any_statement(statement, test)) {
        return true;
      }
    }
  }
  return test(whole);
}

/// Tests each part of each expression in the statement.
template <typename Test>
bool any_expression(const Statement& whole, const Test& test) {
  return any_statement(whole, [&](const Statement& statement) {
    const Expression* const own = own_expression(statement);
    return own != nullptr && any_part(*own, test);
  });
}

bool contains_kind(const Statement& whole, Statement::Kind kind);
/// Whether it has a break or a continue that belongs to something around it.
bool jumps_out(const Statement& statement);

}  // namespace cuweld::driver::loops
