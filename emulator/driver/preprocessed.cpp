#include "driver/preprocessed.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cuweld::driver {
namespace {

/// # LINE "FILE" FLAGS
struct LineMarker {
  unsigned long line;
  std::string file;
};

std::optional<LineMarker> read_marker(const Token& directive) {
  const Tokens words(directive.text.substr(1));
  if (words[0].kind != TokenKind::number || words[1].kind != TokenKind::string) {
    return std::nullopt;
  }
  const std::string_view quoted = words[1].text;
  return LineMarker{std::stoul(std::string(words[0].text)),
                    std::string(quoted.substr(1, quoted.size() - 2))};
}

}  // namespace

Preprocessed::Preprocessed(std::string_view text) : tokens_(text, &directives_), edits_(text) {}

void Preprocessed::blank(Span span) {
  for (Index at = span.first; at < span.end; ++at) {
    std::string spaces(tokens_[at].text);
    std::replace_if(spaces.begin(), spaces.end(), [](char letter) { return letter != '\n'; }, ' ');
    replace(at, spaces);
  }
}

std::string Preprocessed::place(Index at) const {
  const std::uint32_t line = tokens_[at].line;
  for (std::size_t i = directives_.size(); i-- > 0;) {
    if (const auto marker =
            directives_[i].line < line ? read_marker(directives_[i]) : std::nullopt) {
      return fmt::format("{}:{}", marker->file, marker->line + line - directives_[i].line - 1);
    }
  }
  return std::to_string(line);
}

std::set<std::string> Preprocessed::included_files() const {
  std::set<std::string> files;
  for (const Token& directive : directives_) {
    if (const std::optional<LineMarker> marker = read_marker(directive)) {
      files.insert(marker->file);
    }
  }
  return files;
}

}  // namespace cuweld::driver
