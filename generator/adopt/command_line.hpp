#pragma once

#include <functional>

#include "adopt/build.hpp"
#include "source/compilers.hpp"

namespace cuweld {

/// A compiler's command line, sorted into what the build model holds.
struct CommandLine {
  std::vector<std::string> inputs;
  std::string output;
  std::vector<Setting> settings;
  /// Only its link settings are filled in.
  BuildTarget link;
  std::optional<Language> language;
  /// Such as -c, -dlink or -shared. Empty for linking a program.
  std::string goal;
  std::vector<std::string> notes;
};

/// `locate` turns a path of the command's into one that is relative to the tree, or absolute.
CommandLine read_command_line(const std::vector<std::string>& arguments, Tool tool,
                              const std::function<std::string(const std::string&)>& locate);

/// Whether a flag for nvcc chooses GPU architectures, which cuweld does instead.
bool names_architecture(std::string_view flag);

}  // namespace cuweld
