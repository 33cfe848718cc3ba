// Under a compiler's name: notes its command line in $CUWELD_TRACE, and leaves empty outputs.
// Under its own name: runs a command that can write only beside that file.

#include <algorithm>
#include <fstream>

#include "support/confinement.hpp"
#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace cuweld {
namespace {

using Words = std::vector<std::string>;

bool is_source(const std::string& word) {
  return matches(word, R"((?i)^[^-].*\.(c|cc|cpp|cxx|c\+\+|cu|f|for|f\d\d)$)");
}

Words outputs_of(const Words& words) {
  const auto has = [&](std::string_view flags) {
    return std::ranges::any_of(words,
                               [&](const std::string& word) { return matches(word, flags); });
  };
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[0] == "ar" ? words[i].ends_with(".a")
                         : words[i - 1] == "-o" || words[i - 1] == "--output-file") {
      return {words[i]};
    }
    if (matches(words[i], "^-o(?!dir|pt|penmp).")) {
      return {words[i].substr(2)};
    }
  }
  if (!has("^(-c|-dc|--compile|--device-c)$")) {
    return has("^-(E|M|MM|ptx|cubin|fatbin|dlink)$") ? Words{} : Words{"a.out"};
  }
  Words objects;
  for (const std::string& word : words) {
    if (is_source(word)) {
      objects.push_back(fs::path(word).filename().replace_extension(".o").string());
    }
  }
  return objects;
}

int stand_in(const Words& words) {
  if (words[0] == "ranlib" || words[0] == "strip") {
    return 0;
  }
  if (std::none_of(words.begin() + 1, words.end(), [](const std::string& word) {
        return is_source(word) || matches(word, R"(^[^-].*\.(o|obj|lo|a|s|S)$)");
      })) {
    // A question, such as --version.
    return replace_process(
        {.arguments = words, .environment = {{"PATH", environment_variable("CUWELD_REAL_PATH")}}});
  }
  std::string note = std::to_string(words.size() + 1) + '\0' + fs::current_path().string() + '\0';
  for (const std::string& word : words) {
    note += word + '\0';
  }
  std::ofstream(environment_variable("CUWELD_TRACE"), std::ios::binary | std::ios::app) << note;
  for (const std::string& output : outputs_of(words)) {
    std::error_code ignored;
    fs::create_directories(fs::path(output).parent_path(), ignored);
    // An empty file is a script that succeeds.
    std::ofstream(output).close();
    fs::permissions(output, fs::perms::owner_exec, fs::perm_options::add, ignored);
  }
  return 0;
}

}  // namespace
}  // namespace cuweld

int main(int argc, char** argv) {
  return cuweld::reporting_errors("tracer", 1, [&] {
    cuweld::Words words(argv, argv + argc);
    words[0] = std::filesystem::path(words[0]).filename().string();
    if (words[0] != "tracer" || argc < 2) {
      return cuweld::stand_in(words);
    }
    cuweld::allow_writes_only_in(
        std::filesystem::path(cuweld::environment_variable("CUWELD_TRACE")).parent_path());
    return cuweld::replace_process({.arguments = {argv + 1, argv + argc}});
  });
}
