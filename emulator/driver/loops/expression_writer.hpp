#pragma once

#include <set>
#include <string>

#include "driver/loops/analysis.hpp"

namespace cuweld::driver::loops {

/// The namespace of cuweld/loops.h, as the copy writes it.
inline constexpr std::string_view library = "::cuweld::emulator::";

/// The variables that a loop over threads must have at hand.
struct Needs {
  std::set<const Variable*> named;
  std::set<const Variable*> changed;
};

/// Writes expressions and types for a kernel's copy. Each variable gets a name that no other has,
/// so that its declaration can be moved or repeated.
class ExpressionWriter {
 public:
  /// With `needs`, the text is for a loop over threads. Without, it is for the block, where a
  /// thread's own variables can stand only in decltype and sizeof.
  ExpressionWriter(const Analysis& analysis, Needs* needs) : analysis_(analysis), needs_(needs) {}

  [[nodiscard]] std::string write(const Expression& expression) const;
  [[nodiscard]] std::string copy(Span span) const;
  /// As in `const float* name[4]`, without words such as `static`. Others can be put after
  /// the specifiers, where they cannot come before an `alignas`.
  [[nodiscard]] std::string declarator(const Variable& variable, std::string_view name,
                                       std::string_view storage = "") const;
  [[nodiscard]] std::string name_of(const Variable& variable) const;
  [[nodiscard]] std::string type_of(const Variable& variable) const {
    return name_of(variable) + "_type";
  }
  /// The array in which threads leave what they bring to a shuffle, vote or volatile store.
  [[nodiscard]] static std::string given_to(const Expression& meeting);

 private:
  [[nodiscard]] std::string mention(const Variable& variable) const;
  /// Its own tokens, around these texts for its operands.
  [[nodiscard]] std::string splice(const Expression& whole,
                                   const std::vector<std::string>& operands) const;
  [[nodiscard]] std::vector<std::string> write_operands(const Expression& whole) const;
  [[nodiscard]] std::string write_variable(const Variable& variable) const;
  [[nodiscard]] std::string write_assignment(const Expression& assignment) const;
  [[nodiscard]] std::string write_subscript(const Expression& subscript) const;
  [[nodiscard]] std::string write_cast(const Expression& cast) const;
  [[nodiscard]] std::string write_call(const Expression& call) const;

  const Analysis& analysis_;
  Needs* needs_;
};

}  // namespace cuweld::driver::loops
