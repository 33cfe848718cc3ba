#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "toolchain/gpus.hpp"

namespace cuweld {

/// What the CMake modules choose on this machine. Nothing in C++ searches for a toolkit.
struct Toolkit {
  std::string nvcc;
  std::string version;
  std::string include_folder;
  std::string library_folder;
  std::string host_compiler;
  /// What nvcc must be given besides, to work with that compiler.
  std::vector<std::string> nvcc_options;
  /// As CMAKE_CUDA_ARCHITECTURES would list them.
  std::vector<std::string> architectures;
  int oldest_architecture = 0;
  /// The nvcc of each toolkit that they passed over.
  std::vector<std::string> others;
  /// Why the modules stopped, if they did. What they had found by then is filled in.
  std::optional<Error> refusal;

  [[nodiscard]] fs::path root() const { return fs::path(nvcc).parent_path().parent_path(); }
};

Toolkit ask_modules();

struct Mismatch {
  enum class Part { driver, gpu };
  Part too_old;
  Error error;
};

/// Why this toolkit's programs cannot run on this driver's GPUs, if so.
std::optional<Mismatch> mismatch(const Toolkit& toolkit, const Driver& driver);

/// The modules' own two lines, where a CMake log has them.
std::optional<Error> refusal_in(const std::string& log);

}  // namespace cuweld
