#pragma once

#include <vector>

#include "diagnose/reading/if_nesting.hpp"
#include "source/directives.hpp"
#include "source/tokens.hpp"

namespace cuweld {

/// A directive's whole text, and its words without the #.
struct Directive : Token {
  Tokens words;

  [[nodiscard]] bool is_define() const { return words[0] == "define"; }
};

/// A file's code without the branches that GCC on Linux never reads, such as `#ifdef _WIN32`.
class LinuxCode {
 public:
  explicit LinuxCode(std::string_view text);

  [[nodiscard]] const Tokens& tokens() const { return tokens_; }
  /// All but #if and its kin.
  [[nodiscard]] const std::vector<Directive>& directives() const { return directives_; }
  [[nodiscard]] Presence at_line(std::uint32_t line) const { return presence_.at_line(line); }

 private:
  Tokens tokens_;
  std::vector<Directive> directives_;
  StateByLine<Presence> presence_{Presence::always};
};

}  // namespace cuweld
