#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace cuweld {

struct RunRequest {
  /// A project's folder, or one .cu file.
  fs::path path = ".";
  std::string target;
  /// "gpu", "cpu", or empty for whichever works.
  std::string device;
  bool sanitize = false;
  std::vector<std::string> arguments;
};

/// Builds and runs. Returns the program's exit status, or 1 if the build failed.
int build_and_run(const RunRequest& request);

}  // namespace cuweld
