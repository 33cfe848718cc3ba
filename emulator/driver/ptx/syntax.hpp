#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The grammar of inline PTX. What the instructions mean is in forms.cpp.
namespace cuweld::driver::ptx {

/// A name, a number, or an expression of them, word by word: {"%1", "+", "4"}.
using Expression = std::vector<std::string>;

struct Argument {
  /// a, {a, b}, a|p and [a]
  enum class Shape : std::uint8_t { scalar, vector, pair, address };

  Shape shape = Shape::scalar;
  std::vector<Expression> parts;
};

struct Statement {
  enum class Kind : std::uint8_t { instruction, declaration, label, open_scope, close_scope };

  Kind kind = Kind::instruction;
  /// An instruction with its modifiers, as in "add.cc.u32"; a label; or a register, as in "t" or
  /// "r<4>". A declaration of several registers gives a statement for each.
  std::string name = {};
  /// What follows @, if the instruction has that.
  Expression guard = {};
  std::vector<Argument> arguments = {};
  /// A declaration's type, without its dot, and the length of its vector.
  std::string type = {};
  int length = 1;
};

/// Throws a Refusal unless `text` is well-formed. An operand of the asm statement stays as "%0".
std::vector<Statement> parse(std::string_view text);

bool is_name(std::string_view word);
bool is_numeral(std::string_view word);

}  // namespace cuweld::driver::ptx
