#include "build/msbuild/command_lines.hpp"

#include <map>

#include "build/msbuild/paths.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld::msbuild {
namespace {

/// CMake and the presets choose these for cl.
bool is_chosen_by_cmake(std::string_view option) {
  return matches(option, R"(^/(EHsc|nologo|O[12dx]|Z[i7I]|W[0-4]|RTC\w*|M[DL]d?|GR|FS|Fd.*)$)");
}

/// cl takes a dash for a slash. The table has its options with a slash, and -U with a dash.
std::string as_in_table(std::string word) {
  if (word.starts_with('-')) {
    word[0] = '/';
  }
  if (word.starts_with("/U")) {
    word[0] = '-';
  }
  static const std::map<std::string, std::string> namesakes = {
      {"/MTd", "/MT"}, {"/std:c++23preview", "/std:c++23"}, {"/std:clatest", "/std:c2x"}};
  const auto found = namesakes.find(word);
  return found != namesakes.end() ? found->second : word;
}

/// The words that one -Xcompiler hands on. nvcc parts them at commas too.
std::vector<std::string> words_for_host(const Argument& argument) {
  return split_windows_words(replace_all(argument.value, ",", " "));
}

/// The values in an option of nvcc's. On Windows no shell takes a define's quotes away.
std::vector<std::string> entries_of(Argument argument) {
  if (argument.role != Role::define) {
    argument.value = with_slashes(argument.value);
    return values_of(argument, Tool::nvcc);
  }
  std::vector<std::string> defines;
  for (const Match& one : pattern(R"re((?:"[^"]*"|\([^)]*\)|[^,])++)re").find_all(argument.value)) {
    defines.push_back(one[0]);
  }
  return defines;
}

}  // namespace

std::vector<std::string> split_windows_words(std::string_view line) {
  std::vector<std::string> words(1);
  bool is_quoted = false;
  for (const Match& piece : pattern(R"re((\\*+)"|\s|\\++|[^\\"\s]++)re").find_all(line)) {
    const std::size_t backslashes = piece.view(1).size();
    if (piece.view(0).ends_with('"')) {
      words.back().append(backslashes / 2, '\\');
      if (backslashes % 2 == 1) {
        words.back() += '"';
      } else {
        is_quoted = !is_quoted;
      }
    } else if (!is_quoted && trim(piece.view(0)).empty()) {
      words.emplace_back();
    } else {
      words.back() += piece.view(0);
    }
  }
  std::erase(words, "");
  return words;
}

std::optional<std::vector<std::string>> nvcc_words_in(const std::string& command) {
  for (const std::string& line : split(command, '\n')) {
    const Match run = search(line, R"re((?i)nvcc(?:\.exe|\w*\))?"?\s(.*))re");
    if (run && !matches(line, R"((?i)^\s*@?(echo|rem)\b)")) {
      return split_windows_words(run.view(1));
    }
  }
  return std::nullopt;
}

std::vector<Flag> read_cl_options(const std::vector<std::string>& words) {
  std::vector<std::string> spelled;
  for (const std::string& word : words) {
    if (!spelled.empty() && is_number(word) && matches(spelled.back(), "^/w[deo]$")) {
      spelled.back() += word;
    } else {
      spelled.push_back(as_in_table(word));
    }
  }
  std::vector<Flag> flags;
  for (const Argument& argument : read_arguments(spelled, Tool::msvc)) {
    if (argument.role != Role::input && !is_chosen_by_cmake(argument.text)) {
      flags.push_back({argument});
      flags.back().is_for_windows = argument.role == Role::unknown;
    }
  }
  return flags;
}

std::vector<Flag> read_nvcc_options(const std::vector<std::string>& words) {
  std::vector<Flag> flags;
  std::vector<std::string> for_host;
  // This dialect has nvcc's options and cl's, and projects mix them.
  for (const Argument& argument : read_arguments(words, Tool::msvc)) {
    if (argument.role == Role::to_host_compiler) {
      std::ranges::move(words_for_host(argument), std::back_inserter(for_host));
    } else if (argument.text.starts_with('/')) {
      for_host.push_back(argument.text);
    } else if (argument.role != Role::input && argument.role != Role::host_compiler) {
      for (const std::string& value : entries_of(argument)) {
        flags.push_back({argument});
        flags.back().value = value;
      }
    }
  }
  for (Flag& flag : read_cl_options(for_host)) {
    flag.recipient = Flag::Recipient::host_compiler;
    flags.push_back(std::move(flag));
  }
  return flags;
}

}  // namespace cuweld::msbuild
