#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

// Reads the commands of shell scripts and Makefiles without running anything.
namespace cuweld {

/// Stands, in a word, for what could be known only by running the script.
inline constexpr char unknown_text = '\x01';

struct ScriptWord {
  std::string text;
  /// Where it was written, which may be in a variable's value.
  unsigned line = 0;
  /// It is there only if some condition holds.
  bool is_conditional = false;
  /// The included Makefile that it was written in, if not the one that was read.
  std::string file = {};
};

using ScriptCommand = std::vector<ScriptWord>;

std::vector<ScriptCommand> read_shell_script(std::string_view text);

/// The commands of the recipes. `folder` is where $(wildcard) looks.
std::vector<ScriptCommand> read_makefile(std::string_view text, const fs::path& folder);

/// Splits as a shell would, and expands nothing.
std::vector<std::string> split_words(std::string_view line);

}  // namespace cuweld
