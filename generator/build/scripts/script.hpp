#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "build/model.hpp"
#include "build/traced_text.hpp"

// Reads the commands of shell scripts and Makefiles without running anything.
namespace cuweld {

struct ScriptCommand {
  std::vector<TracedWord> words = {};
  /// Where its recipe line ends, if it is a Makefile's. Its variables may be set further down.
  Origin end_of_recipe = {};
};

struct Script {
  std::vector<ScriptCommand> commands = {};
  /// As they are written, with no variable in them expanded.
  std::vector<BuildVariable> variables = {};
  MakefileChoices choices = {};
  /// The tree's Makefiles that it includes.
  std::set<const SourceFile*> included = {};
};

Script read_shell_script(const SourceFile& file);

/// The commands of the recipes. A pattern rule's are left with their %.
Script read_makefile(const SourceTree& tree, const SourceFile& file);

}  // namespace cuweld
