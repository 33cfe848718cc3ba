#pragma once

#include <CLI/App.hpp>
#include <filesystem>
#include <functional>
#include <string>

namespace cuweld {

/// What a command does once its flags are read. Returns the exit status.
using Action = std::function<int()>;

/// A command with a positional of this name gets all that follows `--` there, unread.
inline constexpr const char* passed_on = "ARGS";

CLI::Option* add_dry_run(CLI::App& command);
CLI::Option* add_json(CLI::App& command);
CLI::Option* add_sanitize(CLI::App& command);
/// A positional that takes any number of words; read them from its results().
CLI::Option* add_words(CLI::App& command, const std::string& name, const std::string& help);

/// For "Next:" lines: a command with the folder as its argument, and one that is run in the folder.
std::string command_on(const std::string& command, const std::filesystem::path& folder);
std::string command_in(const std::filesystem::path& folder, const std::string& command);

// Each declares its flags on `command`. main.cpp has the table of them all.
Action define_new(CLI::App& command);
Action define_list(CLI::App& command);
Action define_run(CLI::App& command);
Action define_add(CLI::App& command);
Action define_bind(CLI::App& command);
Action define_adopt(CLI::App& command);
Action define_check(CLI::App& command);
Action define_explain(CLI::App& command);
Action define_doctor(CLI::App& command);
Action define_completion(CLI::App& command);
Action define_update(CLI::App& command);
Action define_emulate(CLI::App& command);

}  // namespace cuweld
