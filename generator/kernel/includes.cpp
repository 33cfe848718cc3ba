#include "kernel/includes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cuda/libraries.hpp"
#include "source/type_definitions.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The types, macros and constants of a header and of all that it includes.
std::set<std::string> names_from(const SourceFile& header) {
  std::set<std::string> names;
  for (const SourceFile* const file : reach(header)) {
    for (const std::string_view name : file->outline.outer_names) {
      names.emplace(name);
    }
    for (const TypeDefinition& type : read_type_definitions(file->text())) {
      names.insert(type.name);
    }
  }
  return names;
}

/// The words that a header has and does not define.
std::set<std::string> open_words(const SourceFile& header) {
  const std::set<std::string> defined = names_from(header);
  const Tokens tokens(header.text());
  std::set<std::string> words;
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens.is_word(at) && !defined.contains(std::string(tokens[at].text))) {
      words.emplace(tokens[at].text);
    }
  }
  return words;
}

/// The project's headers that come before this one in the first file that includes it.
std::vector<const SourceFile*> included_before(const SourceFile& header,
                                               const std::vector<const SourceFile*>& sources) {
  for (const SourceFile* const source : sources) {
    for (const SourceFile* const file : reach(*source)) {
      const auto place = std::ranges::find(file->included, &header);
      if (place != file->included.end()) {
        std::vector<const SourceFile*> before(file->included.begin(), place);
        std::erase(before, nullptr);
        return before;
      }
    }
  }
  return {};
}

void add_header(const SourceFile& header, const std::vector<const SourceFile*>& sources,
                std::vector<const SourceFile*>& visited, Includes& includes) {
  if (has_item(visited, &header)) {
    return;
  }
  visited.push_back(&header);
  const std::set<std::string> words = open_words(header);
  if (words.contains("FILE")) {
    includes.system.emplace("stdio.h");
  }
  for (const SourceFile* const earlier : included_before(header, sources)) {
    const auto is_needed = [&](const std::string& name) { return words.contains(name); };
    if (std::ranges::any_of(names_from(*earlier), is_needed)) {
      add_header(*earlier, sources, visited, includes);
    }
  }
  add_once(includes.project, &header);
}

}  // namespace

void Includes::add(const Includes& other) {
  system.insert(other.system.begin(), other.system.end());
  for (const SourceFile* const header : other.project) {
    add_once(project, header);
  }
}

bool Includes::is_emulated() const {
  return std::ranges::none_of(system, [](const std::string& header) {
    const Library* const library = library_with_header(header);
    return library != nullptr && has_item(library->refused_headers(), header);
  });
}

void add_with_forerunners(const SourceFile& header, const std::vector<const SourceFile*>& sources,
                          Includes& includes) {
  std::vector<const SourceFile*> visited;
  add_header(header, sources, visited, includes);
}

void require_valid_cxx(const SourceFile& header) {
  const ConditionalCode code(header.text());
  const Tokens& tokens = code.tokens();
  for (Index at = 0; at < tokens.size(); ++at) {
    const bool is_declared = (tokens.is_word(at - 1) || tokens.is_any(at - 1, "* }")) &&
                             tokens.is_any(at + 1, "; , ) [") &&
                             !tokens.is_any(at - 1, "const operator volatile");
    if (is_declared && tokens.is_any(at, "bool class new private public template") &&
        code.at_line(tokens[at].line).holds_in_c()) {
      throw Error(
          fmt::format(
              "{}:{} has {} as a name, and nvcc reads the header as C++, where that is a keyword",
              header.path, tokens[at].line, tokens[at].text),
          tokens[at] == "bool" ? "include <stdbool.h> in place of that definition" : "rename it");
    }
  }
}

}  // namespace cuweld
