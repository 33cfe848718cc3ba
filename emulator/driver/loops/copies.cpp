#include "driver/loops/copies.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace cuweld::driver::loops {

// CCCL's kernels do all their work in callees, and take long enough to compile as they are.
std::string Copies::members_for(const Splitter::Source& source) {
  const Tokens& tokens = file_.tokens();
  if (!options_.splits_kernels || file_.origin_of(source.kernel.name) != Origin::user) {
    return "";
  }
  if (!splitter_) {
    // cuweld/loops.h declares this name only where the compiler's target is x86-64.
    const bool is_x86 = tokens.mentions({0, source.kernel.name}, "cuweld_targets_x86_64");
    has_wider_vectors_ = is_x86 && !options_.has_own_target;
    splitter_.emplace(file_, volatile_names_, watched_loops_, has_wider_vectors_);
  }
  try {
    if (contains(options_.earlier_errors, file_of_copy(source.kernel))) {
      throw KeepsFibers{"its copy did not compile", source.kernel.name};
    }
    std::string members = splitter_->split(source);
    is_any_made_ = true;
    return members;
  } catch (const KeepsFibers& obstacle) {
    verdicts_.push_back(fmt::format("{} keeps its fibers, because {} ({})",
                                    tokens[source.kernel.name].text, obstacle.reason,
                                    file_.place(obstacle.at)));
    return "";
  }
}

}  // namespace cuweld::driver::loops
