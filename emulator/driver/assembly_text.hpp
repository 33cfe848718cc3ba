#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Reads and changes the assembly that GCC and clang write.
namespace cuweld::driver {

struct Line {
  std::string_view text;
  /// The directive or instruction, or the label with its colon.
  std::string_view operation;
  std::string_view operand;

  [[nodiscard]] bool is_comment() const {
    return operation.starts_with('#') || operation.starts_with("//");
  }
  [[nodiscard]] bool is_label() const { return operation.ends_with(':') && !is_comment(); }
  [[nodiscard]] std::string_view label() const { return operation.substr(0, operation.size() - 1); }
  /// Whether it defines or describes its symbol, and does not use it.
  [[nodiscard]] bool defines() const;
};

void for_each_line(std::string_view text, const std::function<void(const Line&)>& visit);

/// The words of the line that may be symbols. They point into its text.
std::vector<std::string_view> symbols_in(const Line& line);

using Renames = std::map<std::string, std::string, std::less<>>;
std::string renamed(const Line& line, const Renames& renames);

std::string demangled(const std::string& symbol);

}  // namespace cuweld::driver
