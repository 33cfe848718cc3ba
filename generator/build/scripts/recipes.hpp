#pragma once

#include <vector>

#include "build/scripts/script.hpp"
#include "build/scripts/variables.hpp"

// From a Makefile's rules to the commands that they run.
namespace cuweld {

struct Rule {
  TracedText targets;
  TracedText prerequisites;
  /// The lines of its recipe.
  std::vector<TracedText> lines = {};
};

/// Turns a rule such as `a.o b.o: %.o: %.cu` into an ordinary rule for each of its targets.
std::vector<Rule> without_static_patterns(std::vector<Rule> rules, ScriptVariables& variables);

/// Adds the rules that make has by itself, for the programs and objects that have no recipe.
/// `folder` is where their sources would be.
void add_built_in_rules(std::vector<Rule>& rules, ScriptVariables& variables,
                        const fs::path& folder);

std::vector<ScriptCommand> commands_of(const std::vector<Rule>& rules, ScriptVariables& variables);

}  // namespace cuweld
