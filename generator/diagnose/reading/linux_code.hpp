#pragma once

#include <utility>
#include <vector>

#include "diagnose/reading/if_nesting.hpp"
#include "source/tokens.hpp"

namespace cuweld {

/// A file's code without the branches that GCC on Linux never reads, such as `#ifdef _WIN32`.
class LinuxCode {
 public:
  explicit LinuxCode(std::string_view text);

  [[nodiscard]] const Tokens& tokens() const { return tokens_; }
  /// All but #if and its kin.
  [[nodiscard]] const std::vector<Token>& directives() const { return directives_; }
  [[nodiscard]] Presence at_line(std::uint32_t line) const;

 private:
  Tokens tokens_;
  std::vector<Token> directives_;
  /// Each holds from after its line.
  std::vector<std::pair<std::uint32_t, Presence>> changes_;
};

}  // namespace cuweld
