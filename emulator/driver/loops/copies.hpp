#pragma once

#include <optional>

#include "driver/loops/splitter.hpp"
#include "driver/rewrite.hpp"

namespace cuweld::driver::loops {

/// The copies of one file's kernels, and why the other kernels have none.
class Copies {
 public:
  Copies(const Preprocessed& file, const VolatileNames& volatile_names,
         const std::set<Index>& watched_loops, const RewriteOptions& options)
      : file_(file),
        volatile_names_(volatile_names),
        watched_loops_(watched_loops),
        options_(options) {}

  /// Empty if the kernel keeps its fibers.
  std::string members_for(const Splitter::Source& source);

  [[nodiscard]] bool is_any_made() const { return is_any_made_; }
  [[nodiscard]] bool has_wider_vectors() const { return has_wider_vectors_; }
  [[nodiscard]] const std::vector<std::string>& verdicts() const { return verdicts_; }

 private:
  const Preprocessed& file_;
  const VolatileNames& volatile_names_;
  const std::set<Index>& watched_loops_;
  RewriteOptions options_;
  /// It reads the whole file, so it is made only when it is needed.
  std::optional<Splitter> splitter_;
  bool is_any_made_ = false;
  bool has_wider_vectors_ = false;
  std::vector<std::string> verdicts_;
};

}  // namespace cuweld::driver::loops
