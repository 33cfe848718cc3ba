#pragma once

#include <string>
#include <vector>

#include "build/model.hpp"

// The readers of build systems. Each finds no targets in a tree that lacks its kind of file.
namespace cuweld {

/// All that a tree's build files say. It runs nothing, and a damaged file gives only a note.
Build read_build(const SourceTree& tree);

/// Runs make in a copy of the tree, and reads its commands. `variables` are VAR=value.
Build trace_makefiles(const SourceTree& tree, const std::vector<std::string>& variables);

// These run nothing, and add to what `build` holds already.

/// Makefiles and shell scripts.
void read_scripts(const SourceTree& tree, Build& build);

/// CMake's variables among those that `build` has, from presets or scripts, count as possible.
void read_cmake_projects(const SourceTree& tree, Build& build);

/// Throws if a project or a solution is damaged.
void read_visual_studio(const SourceTree& tree, Build& build);

/// Puts the commands of the newest compile_commands.json in place of those that were worked out.
void read_compile_commands(const SourceTree& tree, Build& build);

/// Takes what looks like a flag or an assignment from a file in a language that has no reader.
void read_stray_words(const SourceFile& file, Build& build);

}  // namespace cuweld
