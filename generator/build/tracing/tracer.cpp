// Under a compiler's name: notes its command line in $CUWELD_TRACE, and leaves stand-ins for its
// outputs. Under its own name: runs a command that can write only beside that file.

#include <algorithm>
#include <fstream>

#include "build/flags.hpp"
#include "build/tracing/scratch.hpp"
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

Words outputs_of(const Step& step) {
  if (const Flag* const output = step.find(Role::output)) {
    return {output->value};
  }
  Words outputs;
  if (step.goal() == Role::link || step.goal() == Role::shared) {
    outputs.emplace_back("a.out");
  }
  for (const Flag& flag : step.flags) {
    if (step.goal() == Role::compile && flag.role == Role::input && language_by_name(flag.value)) {
      outputs.push_back(fs::path(flag.value).filename().replace_extension(".o").string());
    }
  }
  return outputs;
}

/// As a program, it notes that it was run. To make, which may include it, it is a comment.
void leave_stand_in(const fs::path& output) {
  std::error_code ignored;
  fs::create_directories(output.parent_path(), ignored);
  std::ofstream file(output);
  file << stand_in_mark << replace_all(fs::absolute(output).string(), "\n", " ") << '\n';
  if (is_any_of(output.extension().string(), {"", ".out", ".exe", ".x"})) {
    file << R"(printf '2\0.\0ran\0' >> "$CUWELD_TRACE")" << '\n';
  }
  fs::permissions(output, fs::perms::owner_exec, fs::perm_options::add, ignored);
}

/// Rules often name a Fortran module's file as a prerequisite.
void leave_module_files(const Step& step) {
  const Flag* const chosen = step.find(Role::module_folder);
  const fs::path folder = chosen != nullptr ? chosen->value : "";
  for (const Flag& flag : step.flags) {
    if (flag.role != Role::input || language_by_name(flag.value) != Language::fortran ||
        !fs::is_regular_file(flag.value)) {
      continue;
    }
    const std::string text = to_lower(read_file(flag.value));
    for (const Match& module : pattern(R"((?m)^\s*module\s+(\w+)\s*(!|$))").find_all(text)) {
      leave_stand_in(folder / (module[1] + ".mod"));
    }
  }
}

/// Otherwise it is a question, such as --version.
bool works_on_files(const Step& step) {
  return step.find([](const Flag& flag) {
    const bool is_file = flag.role == Role::input || flag.role == Role::output;
    return is_file &&
           (language_by_name(flag.value) || matches(flag.value, R"(\.(o|obj|lo|a|s|S)$)"));
  }) != nullptr;
}

void note_command(const Words& words) {
  std::string note = std::to_string(words.size() + 1) + '\0' + fs::current_path().string() + '\0';
  for (const std::string& word : words) {
    note += word + '\0';
  }
  std::ofstream(environment_variable("CUWELD_TRACE"), std::ios::binary | std::ios::app) << note;
}

int stand_in(const Words& words) {
  if (has_item(finishing_tools, words[0])) {
    return 0;
  }
  const Command real{.arguments = words,
                     .environment = {{"PATH", environment_variable("CUWELD_REAL_PATH")}}};
  Step step{BuildSystem::make, program_named(words[0])};
  add_command_line(words_from({words.begin() + 1, words.end()}), step);
  if (!works_on_files(step)) {
    return replace_process(real);
  }
  note_command(words);
  if (!environment_variable("CUWELD_REALLY_COMPILE").empty() && step.tool() != Tool::nvcc) {
    for (const std::string& output : outputs_of(step)) {
      std::error_code ignored;
      fs::remove(output, ignored);
    }
    if (run_process(real).status == 0) {
      return 0;
    }
  }
  for (const std::string& output : outputs_of(step)) {
    leave_stand_in(output);
  }
  leave_module_files(step);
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
