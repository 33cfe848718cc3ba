#pragma once

#include <optional>
#include <string>

#include "driver/options.hpp"
#include "support/files.hpp"

namespace cuweld::driver {

/// A step failed, and has said why.
struct StepFailed {
  int status;
};

inline Words operator+(Words left, const Words& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

/// The host's compiler and binutils, as one nvcc command runs them.
class HostTools {
 public:
  explicit HostTools(const Options& options);

  /// Runs a command as it is. Throws StepFailed.
  void run(const Words& command) const;
  /// The same, but if the command fails, it gives the command's errors and shows nothing.
  [[nodiscard]] std::optional<std::string> errors_of_attempt(const Words& command) const;
  /// The start of a command for the host compiler, with the user's -Xcompiler flags.
  [[nodiscard]] Words compiler() const;
  [[nodiscard]] Words bare_compiler() const { return {compiler_}; }
  /// The user's -I and -D flags, then the toolkit's own.
  [[nodiscard]] Words preprocessor_flags() const;
  /// A path for an intermediate file, which stays only under --keep.
  [[nodiscard]] std::string scratch(const std::string& name) const;

 private:
  void announce(const Words& command) const;

  const Options& options_;
  std::string compiler_;
  TemporaryFolder temporary_;
};

/// The folder that holds the emulator's bin, include and lib.
fs::path toolkit_root();

/// What makes the host compiler find Thrust, CUB and libcu++. Empty if the machine has none.
Words cccl_flags();

/// Whether this is the toolkit for --sanitize.
bool is_checking();

}  // namespace cuweld::driver
