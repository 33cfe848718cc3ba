#pragma once

#include <cstdint>
#include <vector>

#include "source/directives.hpp"
#include "source/tokens.hpp"

namespace cuweld {

/// What must hold for a line to be compiled, as far as the #if lines around it tell.
struct Condition {
  bool needs_nvcc = false;
  bool needs_cxx = false;
  /// It depends on some other macro.
  bool is_uncertain = false;
  /// It depends on the toolkit's version or the GPU's, so its author knows of the differences.
  bool checks_version = false;
  bool is_never = false;

  [[nodiscard]] bool holds_in_cuda() const { return !is_uncertain; }
  [[nodiscard]] bool holds_in_cxx() const { return !is_uncertain && !needs_nvcc; }
  [[nodiscard]] bool holds_in_c() const { return holds_in_cxx() && !needs_cxx; }
};

/// A file's code, without what is under `#if 0`, and without the later branches of an #if whose
/// first leaves a brace open. diagnose/reading/README.md compares it with the other readers of #if.
class ConditionalCode {
 public:
  explicit ConditionalCode(std::string_view text);

  [[nodiscard]] const Tokens& tokens() const { return tokens_; }
  [[nodiscard]] const std::vector<Token>& directives() const { return directives_; }
  [[nodiscard]] Condition at_line(std::uint32_t line) const { return conditions_.at_line(line); }

 private:
  Tokens tokens_;
  std::vector<Token> directives_;
  StateByLine<Condition> conditions_;
};

}  // namespace cuweld
