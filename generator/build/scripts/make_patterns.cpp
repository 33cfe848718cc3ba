#include "build/scripts/make_patterns.hpp"

#include "support/pattern.hpp"

namespace cuweld {

std::vector<std::string> make_words(std::string_view text) {
  static const Pattern word(R"(\S+)");
  std::vector<std::string> words;
  for (const Match& match : word.find_all(text)) {
    words.push_back(match[0]);
  }
  return words;
}

std::optional<std::string> stem_of(std::string_view word, std::string_view make_pattern) {
  const std::size_t mark = make_pattern.find('%');
  if (mark == std::string_view::npos) {
    return word == make_pattern ? std::optional<std::string>("") : std::nullopt;
  }
  const std::string_view start = make_pattern.substr(0, mark);
  const std::string_view end = make_pattern.substr(mark + 1);
  if (word.size() < start.size() + end.size() || !word.starts_with(start) || !word.ends_with(end)) {
    return std::nullopt;
  }
  return std::string(word.substr(start.size(), word.size() - start.size() - end.size()));
}

std::string with_stem(std::string_view make_pattern, std::string_view stem) {
  std::string word(make_pattern);
  if (const std::size_t mark = word.find('%'); mark != std::string::npos) {
    word.replace(mark, 1, stem);
  }
  return word;
}

}  // namespace cuweld
