#pragma once

#include <optional>
#include <string>
#include <vector>

#include "build/model.hpp"

// What an old program counts on when it starts. Visual Studio starts one in its project's folder,
// with the arguments in its settings. `cuweld run` starts it in the current folder, with none.
namespace cuweld {

/// The folder that has the files which the program's sources name, unless that is the tree's root.
std::optional<fs::path> folder_to_start_in(const SourceTree& tree, const BuildTarget& program);

/// What would keep the build's programs from finding their input. Each note is a sentence without
/// its full stop.
std::vector<std::string> notes_on_starting(const SourceTree& tree, const Build& build);

}  // namespace cuweld
