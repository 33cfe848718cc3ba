// Under a compiler's name: notes its command line in $CUWELD_TRACE, and leaves stand-ins for its
// outputs. Under its own name: runs a command that can write only beside that file.

#include <algorithm>
#include <fstream>

#include "adopt/trace.hpp"
#include "support/confinement.hpp"
#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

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

/// As a program, it notes that it was run. To make, which may include it, it is a comment.
void leave_stand_in(const fs::path& output) {
  std::error_code ignored;
  fs::create_directories(output.parent_path(), ignored);
  std::ofstream(output) << stand_in_mark << replace_all(fs::absolute(output).string(), "\n", " ")
                        << '\n'
                        << (matches(output.extension().string(), R"(^(|\.out|\.exe|\.x)$)")
                                ? R"(printf '2\0.\0ran\0' >> "$CUWELD_TRACE")"
                                : "")
                        << '\n';
  fs::permissions(output, fs::perms::owner_exec, fs::perm_options::add, ignored);
}

/// Rules often name a Fortran module's file as a prerequisite.
void leave_module_files(const Words& words) {
  fs::path folder;
  for (std::size_t i = 1; i < words.size(); ++i) {
    folder = is_listed(words[i - 1], "-J -module") ? words[i]
             : words[i].starts_with("-J")          ? words[i].substr(2)
                                                   : folder.string();
  }
  for (const std::string& word : words) {
    const std::string text = matches(word, R"((?i)^[^-].*\.f\w*$)") && fs::is_regular_file(word)
                                 ? to_lower(read_file(word))
                                 : "";
    for (const Match& module : pattern(R"((?m)^\s*module\s+(\w+)\s*(!|$))").find_all(text)) {
      leave_stand_in(folder / (module[1] + ".mod"));
    }
  }
}

int stand_in(const Words& words) {
  if (words[0] == "ranlib" || words[0] == "strip") {
    return 0;
  }
  const Command real{.arguments = words,
                     .environment = {{"PATH", environment_variable("CUWELD_REAL_PATH")}}};
  if (std::none_of(words.begin() + 1, words.end(), [](const std::string& word) {
        return is_source(word) || matches(word, R"(^[^-].*\.(o|obj|lo|a|s|S)$)");
      })) {
    // A question, such as --version.
    return replace_process(real);
  }
  std::string note = std::to_string(words.size() + 1) + '\0' + fs::current_path().string() + '\0';
  for (const std::string& word : words) {
    note += word + '\0';
  }
  std::ofstream(environment_variable("CUWELD_TRACE"), std::ios::binary | std::ios::app) << note;
  if (!environment_variable("CUWELD_REALLY_COMPILE").empty() && words[0] != "nvcc") {
    std::error_code ignored;
    std::ranges::for_each(outputs_of(words),
                          [&](const std::string& output) { fs::remove(output, ignored); });
    if (run_process(real).status == 0) {
      return 0;
    }
  }
  for (const std::string& output : outputs_of(words)) {
    leave_stand_in(output);
  }
  leave_module_files(words);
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
