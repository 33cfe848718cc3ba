#pragma once

#include <CLI/App.hpp>
#include <functional>

namespace cuweld {

/// What a command does once its flags are read. Returns the exit status.
using Action = std::function<int()>;

/// A command with a positional of this name gets all that follows `--` there, unread.
inline constexpr const char* passed_on = "ARGS";

// Each declares its flags on `command`. main.cpp has the table of them all.
Action define_new(CLI::App& command);
Action define_list(CLI::App& command);
Action define_run(CLI::App& command);
Action define_emulate(CLI::App& command);

}  // namespace cuweld
