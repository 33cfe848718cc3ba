#include "diagnose/compat_includes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "diagnose/compat_header.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::size_t offset_in(const SourceFile& file, std::string_view piece) {
  return static_cast<std::size_t>(piece.data() - file.text().data());
}

std::size_t start_of_next_line(const SourceFile& file, std::size_t at) {
  while (at < file.text().size() && !ends_line(file.text(), at)) {
    ++at;
  }
  return std::min(at + 1, file.text().size());
}

bool is_above(const Include& include, unsigned line) {
  return include.line < line && include.condition.holds_in_c();
}

}  // namespace

std::size_t place_for_include(const SourceFile& file, unsigned first_use) {
  const ConditionalCode code(file.text());
  std::optional<std::size_t> place;
  Lexer lexer(file.text());
  while (const std::optional<Token> token = lexer.next_past_comments()) {
    if (!place) {
      place = offset_in(file, token->text);
    }
    if (token->kind != TokenKind::directive || token->line >= first_use) {
      break;
    }
    const Condition below = code.at_line(token->line + 1);
    const bool is_always_read = below.holds_in_c() && !below.is_never;
    if (is_always_read && matches(token->text, R"(^#\s*(include|endif|pragma\s+once))")) {
      place = start_of_next_line(file, offset_in(file, token->text) + token->text.size() - 1);
    }
  }
  return place.value_or(0);
}

std::string_view whole_line_of(const SourceFile& file, const Include& include) {
  const std::size_t start = offset_in(file, file.line(include.line));
  return std::string_view(file.text()).substr(start, start_of_next_line(file, start) - start);
}

std::vector<SourceEdit> edits_to_includes(const SourceFile& file, IncludeChanges changes,
                                          const std::string& header) {
  const std::string name = fmt::format(
      "\"{}\"", ("." / fs::path(header)).lexically_relative("." / file.folder()).generic_string());
  std::vector<const Include*> providers;
  for (const Include& include : file.outline.includes) {
    if (include.text.ends_with(compat_header_name)) {
      providers.push_back(&include);
    }
  }
  const auto has_header_at = [&](unsigned line) {
    return std::ranges::any_of(providers, [&](const Include* one) { return is_above(*one, line); });
  };

  std::vector<SourceEdit> edits;
  std::ranges::stable_sort(changes.retired, {},
                           [](const RetiredInclude& one) { return one.include->line; });
  const Include* previous = nullptr;
  for (const RetiredInclude& retired : changes.retired) {
    const Include& include = *retired.include;
    if (std::exchange(previous, &include) == &include) {
      continue;
    }
    if (retired.is_replaced && !has_header_at(include.line)) {
      edits.push_back({&file, include.with_brackets(), name});
      providers.push_back(&include);
      continue;
    }
    // A comment that opens on the line may go on below it, so it stays.
    const std::string_view line = whole_line_of(file, include);
    const std::size_t comment = line.find("/*");
    const bool stays = comment != std::string_view::npos && !contains(line.substr(comment), "*/");
    edits.push_back({&file, stays ? line.substr(0, comment) : line, ""});
  }
  if (changes.first_use != 0 && !has_header_at(changes.first_use)) {
    const std::size_t place = place_for_include(file, changes.first_use);
    edits.push_back(
        {&file, std::string_view(file.text()).substr(place, 0), "#include " + name + "\n"});
  }
  return edits;
}

}  // namespace cuweld
