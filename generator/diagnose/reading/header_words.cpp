#include "diagnose/reading/header_words.hpp"

#include "support/files.hpp"
#include "support/installation.hpp"

namespace cuweld {
namespace {

/// Cuts it off `text`, with its separator.
std::string_view take_until(char separator, std::string_view& text) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

}  // namespace

HeaderWords::HeaderWords(std::string text) : text_(std::move(text)) {
  std::size_t group = 0;
  std::string_view rest = text_;
  std::ignore = take_until('\n', rest);
  while (!rest.empty()) {
    std::string_view line = take_until('\n', rest);
    const bool lists_headers = line.starts_with('<');
    group += lists_headers ? 1 : 0;
    while (!line.empty()) {
      const std::string_view word = take_until(' ', line);
      if (lists_headers) {
        groups_[word].push_back(group);
      } else {
        uses_[word.substr(0, word.find('('))].push_back({group, word.ends_with('(')});
      }
    }
  }
}

const HeaderWords& HeaderWords::installed() {
  static const HeaderWords words(read_file(data_folder("share/cuweld") / "header-words.txt"));
  return words;
}

const std::vector<std::size_t>& HeaderWords::groups_of(std::string_view header) const {
  static const std::vector<std::size_t> none;
  const auto found = groups_.find(header);
  return found != groups_.end() ? found->second : none;
}

const std::vector<HeaderWords::Use>& HeaderWords::uses_of(std::string_view word) const {
  static const std::vector<Use> none;
  const auto found = uses_.find(word);
  return found != uses_.end() ? found->second : none;
}

}  // namespace cuweld
