#pragma once

#include "driver/loops/plan.hpp"

namespace cuweld::driver::loops {

/// All that is known of a kernel, for those who write its copy.
struct Analysis {
  const Preprocessed& file;
  const Tokens& tokens;
  const Kernel& kernel;
  const Callees& callees;
  const Uses& uses;
  const Spreads& spreads;
  const Meetings& meetings;
  const Shapes& shapes;
  const Plan& plan;
  /// The user's code has the word `volatile` somewhere.
  bool has_volatile = false;
};

}  // namespace cuweld::driver::loops
