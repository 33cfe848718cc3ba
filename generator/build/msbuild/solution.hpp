#pragma once

#include "build/model.hpp"

namespace cuweld {

struct ListedProject {
  const SourceFile* file;
  fs::path solution_folder;
  std::string id;
  /// The lines of its entry in the solution, which name what it depends on.
  std::string entry;
};

/// Those of the solutions, or else all. Of versions for several Visual Studios, the last by name.
std::vector<ListedProject> list_projects(const SourceTree& tree, Build& build);

}  // namespace cuweld
