#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace cuweld {

/// Changes to this process's environment. An empty value removes the variable.
using EnvironmentChanges = std::map<std::string, std::string>;

enum class Output {
  capture,
  inherit,
  /// Both of the child's streams are captured as one, and shown on standard error as they come.
  progress,
};

struct Command {
  std::vector<std::string> arguments;
  std::filesystem::path folder = {};
  EnvironmentChanges environment = {};
  Output output = Output::capture;
  /// The child's standard input, when its output is captured.
  std::string input = {};
  std::optional<std::chrono::seconds> time_limit = {};
};

struct Outcome {
  /// As a shell reports it: 127 where the program could not start, 128 + N after signal N.
  int status = 0;
  /// Why the program did not start or finish, if so.
  std::string trouble;
  std::string output;
  std::string errors;
};

/// Starts a program, never through a shell, and waits for it. Throws Stopped if a request to stop
/// came meanwhile and was deferred.
Outcome run_process(const Command& command);

/// Runs a program on this one's streams, and gives its exit status. Throws if it cannot start.
int wait_for_process(Command command);

/// Becomes the program, so that signals and the exit status are its own; Windows can only wait for
/// it. Only `arguments`, `folder` and `environment` count. Throws if it cannot start.
int replace_process(const Command& command);

/// The list that the system takes, which ends with a null. It points into `strings`.
std::vector<char*> c_strings(std::vector<std::string>& strings);

Error cannot_run(const std::string& program, const std::string& trouble);

}  // namespace cuweld
