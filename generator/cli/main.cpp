#include <fmt/format.h>

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "cli/commands.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr int refused = 2;

struct CommandEntry {
  const char* name;
  const char* summary;
  const char* example;
  Action (*define)(CLI::App&);
};

constexpr std::array commands = {
    CommandEntry{"new", "Write a new project", "cuweld new tides --kind fortran", define_new},
    CommandEntry{"list", "Show the kinds of project and the samples", "cuweld list", define_list},
    CommandEntry{"run", "Build and run a project or a .cu file, on the GPU or else the CPU",
                 "cuweld run tides -- --steps 100", define_run},
    CommandEntry{"emulate", "Run any command with the emulator as its CUDA toolkit",
                 "cuweld emulate -- make", define_emulate},
    CommandEntry{"add", "Add a kernel with its wrapper, bindings and test",
                 "cuweld add kernel \"scale(float* x, size_t n, float factor)\"", define_add},
    CommandEntry{"bind", "Write the Fortran module for a C header",
                 "cuweld bind include/api.h -o src/api.f90", define_bind},
    CommandEntry{"update", "Bring a project's build files up to date, keeping your edits",
                 "cuweld update --dry-run", define_update},
    CommandEntry{"adopt", "Give an existing source tree a CMake CUDA build",
                 "cuweld adopt old-code GPU=1", define_adopt},
    CommandEntry{"check", "Find integration mistakes without building", "cuweld check src --fix",
                 define_check},
    CommandEntry{"explain", "Name the cause of a failed build or start, and the fix",
                 "make 2>&1 | cuweld explain", define_explain},
    CommandEntry{"doctor", "Try this machine's toolchain, and say what to repair",
                 "cuweld doctor --json", define_doctor},
    CommandEntry{"completion", "Print the completion script for bash, zsh or PowerShell",
                 "source <(cuweld completion bash)", define_completion},
};

/// The words that could stand where the user's mistake does: commands, or a command's flags.
std::vector<std::string> known_words(const CLI::App& app) {
  std::vector<std::string> words;
  for (const CLI::App* command : app.get_subcommands({})) {
    words.push_back(command->get_name());
  }
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      words.push_back("--" + name);
    }
  }
  return words;
}

Error usage_error(const CLI::App& app, const CLI::ParseError& error) {
  const bool has_command = !app.get_subcommands().empty();
  const CLI::App& scope = has_command ? *app.get_subcommands().front() : app;
  const std::string help =
      fmt::format("see cuweld {}--help", has_command ? scope.get_name() + " " : "");
  const std::vector<std::string> unknown = app.remaining(true);
  if (unknown.empty()) {
    return {error.what(), help};
  }
  const std::string word = unknown[0].substr(0, unknown[0].find('='));
  const std::optional<std::string> guess = nearest(word, known_words(scope));
  const char* role = has_command ? "argument" : "command";
  if (word.starts_with('-')) {
    role = "flag";
  }
  return {fmt::format("unknown {} '{}'", role, word),
          guess ? fmt::format("did you mean {}? Otherwise {}", *guess, help) : help};
}

void parse(CLI::App& app, int argc, char** argv) {
  const auto is_named = [&](const CLI::App* command) {
    return argc > 1 && command->get_name() == argv[1];
  };
  const std::vector<CLI::App*> named =
      app.get_subcommands(std::function<bool(CLI::App*)>(is_named));
  CLI::Option* const rest = named.empty() ? nullptr : named[0]->get_option_no_throw(passed_on);
  char** const end = argv + argc;
  char** const dashes = rest == nullptr ? end : std::find(argv, end, std::string_view("--"));
  app.parse(static_cast<int>(dashes - argv), argv);
  if (end - dashes > 1) {
    // Otherwise CLI11 would split a word such as [a,b].
    rest->allow_extra_args(false)->add_result(std::vector<std::string>(dashes + 1, end));
  }
}

/// Each of Windows' two shells has a way of mangling what is typed in quotes.
void require_whole_arguments(std::span<char*> words) {
  for (const std::string_view word : words) {
    if (word == "--") {
      return;
    }
    if (word.starts_with('\'')) {
      throw Error("the Command Prompt does not take ' for a quote", "write \" in its place");
    }
    const std::string_view start = word.substr(0, word.find('"'));
    if (std::error_code ignored; start != word && fs::is_directory(start, ignored)) {
      throw Error(
          fmt::format("the backslash at the end of {} was taken together with the quote after it",
                      start),
          "leave that backslash out");
    }
  }
}

int run(int argc, char** argv) {
  if (on_windows) {
    require_whole_arguments(std::span(argv, argc));
  }
  use_tools_installed_alongside();
  CLI::App app("cuweld gets C, C++, Fortran and Python programs calling CUDA kernels.", "cuweld");
  app.set_version_flag("--version", fmt::format("cuweld {}", version()));
  app.require_subcommand(0, 1);
  // On Windows, CLI11 would take the path /data for a flag.
  app.allow_windows_style_options(false);
  std::map<const CLI::App*, Action> actions;
  for (const CommandEntry& entry : commands) {
    CLI::App* command = app.add_subcommand(entry.name, entry.summary);
    command->footer(fmt::format("Example: {}", entry.example));
    actions[command] = entry.define(*command);
  }
  try {
    parse(app, argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw usage_error(app, error);
  }
  if (app.get_subcommands().empty()) {
    print_progress(app.help());
    return refused;
  }
  return actions.at(app.get_subcommands().front())();
}

}  // namespace
}  // namespace cuweld

int main(int argc, char** argv) {
  return cuweld::reporting_errors({}, cuweld::refused, [&] { return cuweld::run(argc, argv); });
}
