#include "driver/preprocessed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "emulate/cccl.hpp"
#include "support/pattern.hpp"

namespace cuweld::driver {
namespace {

Origin origin_of_file(std::string_view file) {
  if (is_file_of_cccl(file)) {
    return Origin::cccl;
  }
  // Other libraries in /usr/include have folders of their own, and may have device code.
  static const Pattern toolchain(R"((?x)
      /cuweld/emulator | /include/c\+\+/ | /lib/(?: gcc | clang )/
    | /include/ (?: [\w-]+-linux-\w+/ )? (?: bits | sys )/ | ^/usr/include/\w+\.h$
  )");
  return toolchain.find(file) ? Origin::toolchain : Origin::user;
}

}  // namespace

Preprocessed::Preprocessed(std::string_view text)
    : text_(text), tokens_(text, &directives_), edits_(text) {
  std::map<std::string_view, Origin> origins;
  for (const Token& directive : directives_) {
    const Tokens words(directive.text.substr(1));
    if (words[0].kind != TokenKind::number || words[1].kind != TokenKind::string) {
      continue;
    }
    const std::string_view file = words[1].text.substr(1, words[1].text.size() - 2);
    if (!origins.contains(file)) {
      origins[file] = origin_of_file(file);
    }
    markers_.push_back({directive.line, std::stoul(std::string(words[0].text)), file, origins[file],
                        words.mentions({2, words.size()}, "3")});
    is_from_clang_ = is_from_clang_ || file == "<command line>";
    includes_cccl_ = includes_cccl_ || origins[file] == Origin::cccl;
  }
}

std::string Preprocessed::finish() {
  for (auto& [last, text] : closings_) {
    insert_after(last, std::move(text));
  }
  return edits_.result();
}

void Preprocessed::enclose(Span span, std::string before, const std::string& after) {
  insert_before(span.first, std::move(before));
  closings_[span.end - 1].insert(0, after);
}

void Preprocessed::blank(Span span) {
  for (Index at = span.first; at < span.end; ++at) {
    std::string spaces(tokens_[at].text);
    std::replace_if(spaces.begin(), spaces.end(), [](char letter) { return letter != '\n'; }, ' ');
    replace(at, spaces);
  }
}

void Preprocessed::remove(Span span) {
  for (Index first = span.first; first < span.end;) {
    Index last = first;
    while (last + 1 < span.end && tokens_[last + 1].line == tokens_[first].line) {
      ++last;
    }
    const std::string_view line(tokens_[first].text.begin(), tokens_[last].text.end());
    edits_.replace(line, std::string(std::ranges::count(line, '\n'), '\n'));
    first = last + 1;
  }
  for (const Token& directive : pragmas_between(span.first, span.end - 1)) {
    edits_.replace(directive.text, "");
  }
}

const Preprocessed::LineMarker* Preprocessed::marker_before(Index at) const {
  const auto after = std::ranges::lower_bound(markers_, tokens_[at].line, {}, &LineMarker::at);
  return after == markers_.begin() ? nullptr : &*std::prev(after);
}

std::vector<Token> Preprocessed::pragmas_between(Index before, Index after) const {
  std::vector<Token> pragmas;
  auto directive = std::ranges::upper_bound(directives_, tokens_[before].line, {}, &Token::line);
  for (; directive != directives_.end() && directive->line < tokens_[after].line; ++directive) {
    if (directive->text.starts_with("#pragma")) {
      pragmas.push_back(*directive);
    }
  }
  return pragmas;
}

bool Preprocessed::follows_host_pragma(Index at) const {
  return std::ranges::any_of(pragmas_between(at - 1, at), [](const Token& pragma) {
    return Tokens(pragma.text.substr(1)).is_any(1, "GCC clang omp acc");
  });
}

Origin Preprocessed::origin_of(Index at) const {
  const LineMarker* const marker = marker_before(at);
  return marker != nullptr ? marker->origin : Origin::user;
}

std::string Preprocessed::line_marker(Index at) const {
  const LineMarker* const marker = marker_before(at);
  if (marker == nullptr) {
    return "";
  }
  return fmt::format("# {} \"{}\"{}", marker->line + tokens_[at].line - marker->at - 1,
                     marker->file, marker->is_system_header ? " 3" : "");
}

std::string Preprocessed::place(Index at) const {
  const std::uint32_t line = tokens_[at].line;
  const LineMarker* const marker = marker_before(at);
  if (marker == nullptr) {
    return std::to_string(line);
  }
  return fmt::format("{}:{}", marker->file, marker->line + line - marker->at - 1);
}

std::set<std::string> Preprocessed::included_files() const {
  std::set<std::string> files;
  for (const LineMarker& marker : markers_) {
    files.emplace(marker.file);
  }
  return files;
}

}  // namespace cuweld::driver
