#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cuweld {

/// The words in the headers of GCC 12 and CUDA 13 that a project's macro would spoil. Headers share
/// files, and read each only once, so the words are listed by groups of files.
/// scripts/list_header_words.py measures them.
class HeaderWords {
 public:
  struct Use {
    std::size_t group;
    /// Only then does a macro with parameters take it.
    bool is_called;
  };

  /// It stands for a library that is not known, and may include any of the standard's headers.
  static constexpr std::string_view any_library = "(library)";

  static const HeaderWords& installed();

  /// Empty if the header has not been measured.
  [[nodiscard]] const std::vector<std::size_t>& groups_of(std::string_view header) const;
  [[nodiscard]] const std::vector<Use>& uses_of(std::string_view word) const;

 private:
  explicit HeaderWords(std::string text);

  std::string text_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> groups_;
  std::unordered_map<std::string_view, std::vector<Use>> uses_;
};

}  // namespace cuweld
