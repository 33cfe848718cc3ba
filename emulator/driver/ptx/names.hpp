#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/ptx/asm_statement.hpp"
#include "driver/ptx/syntax.hpp"

namespace cuweld::driver::ptx {

struct Register {
  /// A C++ variable of 64 bits. Those above the register's own may hold anything.
  std::string code;
  int bits = 64;
};

/// The declaration that an earlier asm statement has left in force for a register, if any.
using EarlierDeclarations = std::function<std::optional<Statement>(std::string_view name)>;

/// Whether a declaration such as .reg .u32 r<4> declares this register.
bool declares(const Statement& declaration, std::string_view name);

/// The declarations that are outside all closed braces, and so outlast their asm statement.
std::vector<const Statement*> lasting_declarations(const std::vector<Statement>& statements);

/// The variable that holds an operand of the asm statement.
std::string operand_variable(std::size_t number);

/// What the names in one asm statement stand for. Each question is about the statement of PTX at
/// `position`, since braces give names a scope.
class Names {
 public:
  Names(const std::vector<Statement>& statements, const std::vector<AsmOperand>& operands,
        EarlierDeclarations earlier);

  /// One register, all of a vector's, or none if there is no such register.
  std::vector<Register> find_register(std::string_view name, std::size_t position);
  /// The position of a label. Throws a Refusal if there is none.
  [[nodiscard]] std::size_t find_label(std::string_view name, std::size_t position) const;

  /// The local variables that the registers which were found so far need.
  [[nodiscard]] const std::set<std::string>& variables() const { return variables_; }

 private:
  [[nodiscard]] bool is_visible(std::size_t declaration, std::size_t position) const;
  [[nodiscard]] std::vector<Register> find_operand(std::string_view digits) const;
  std::vector<Register> find_declared(std::string_view name, std::size_t position);

  const std::vector<Statement>& statements_;
  const std::vector<AsmOperand>& operands_;
  EarlierDeclarations earlier_;
  /// For each statement, the positions of the braces around it.
  struct Scope {
    std::size_t first;
    std::size_t end;
  };
  std::vector<Scope> scopes_;
  std::set<std::string> variables_;
};

}  // namespace cuweld::driver::ptx
