#include "diagnose/reading/library_reader.hpp"

#include <fstream>

#include "diagnose/includes.hpp"
#include "diagnose/reading/declared_names.hpp"
#include "diagnose/reading/system_headers.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// A library that is larger takes long to read, and includes most of the standard's headers anyway.
constexpr std::size_t most_library_files = 250;

}  // namespace

const std::optional<LibraryContents>& LibraryReader::contents_of(std::string_view header) {
  const auto [entry, is_new] = libraries_.try_emplace(std::string(header));
  if (is_new) {
    if (const std::optional<fs::path> path = finder_.find_installed(entry->first)) {
      entry->second = follow(*path);
    }
  }
  return entry->second;
}

std::optional<LibraryContents> LibraryReader::follow(const fs::path& first) {
  LibraryContents all;
  std::vector<fs::path> waiting = {first};
  std::set<fs::path> seen = {first};
  while (!waiting.empty()) {
    const HeaderFile& file = read(waiting.back());
    waiting.pop_back();
    if (!file.is_understood || seen.size() > most_library_files) {
      return std::nullopt;
    }
    all.headers.insert(file.contents.headers.begin(), file.contents.headers.end());
    all.names.insert(file.contents.names.begin(), file.contents.names.end());
    for (const fs::path& path : file.included) {
      if (seen.insert(path).second) {
        waiting.push_back(path);
      }
    }
  }
  return all;
}

const LibraryReader::HeaderFile& LibraryReader::read(const fs::path& path) {
  const auto [entry, is_new] = files_.try_emplace(path);
  HeaderFile& file = entry->second;
  if (!is_new) {
    return file;
  }
  if (!std::ifstream(path)) {
    file.is_understood = false;
    return file;
  }
  const std::string text = read_file(path);
  const LinuxCode code(text);
  const auto add_word = [&](std::string_view word) {
    if (is_declared_name(word)) {
      file.contents.names.emplace(word);
    }
  };
  for (Index at = 0; at < code.tokens().size(); ++at) {
    add_word(code.tokens()[at].text);
  }
  for (const Directive& directive : code.directives()) {
    const Tokens& words = directive.words;
    if (directive.is_define()) {
      add_word(words[1].text);
    } else if (words[0].text.starts_with("include")) {
      add_include(path, directive.text, file);
    }
  }
  return file;
}

void LibraryReader::add_include(const fs::path& from, std::string_view directive,
                                HeaderFile& file) const {
  if (!matches(directive, R"(^#\s*include\s*[<"])")) {
    file.is_understood = false;
    return;
  }
  const std::string_view rest = directive.substr(directive.find_first_of("<\"") + 1);
  const std::string header(rest.substr(0, rest.find_first_of(">\"")));
  const fs::path beside = (from.parent_path() / header).lexically_normal();
  std::error_code ignored;
  const bool is_known = headers_brought_by(header) != nullptr;
  if (is_known) {
    file.contents.headers.insert(header);
  }
  if (fs::is_regular_file(beside, ignored) && (!is_known || contains(directive, "\""))) {
    file.included.push_back(beside);
  } else if (is_known) {
    return;
  } else if (const std::optional<fs::path> path = finder_.find_installed(header)) {
    file.included.push_back(*path);
  } else if (is_toolkit_header(header) || !contains(header, ".")) {
    // Any other header that is not found is taken for another system's.
    file.is_understood = false;
  }
}

}  // namespace cuweld
