#pragma once

#include "diagnose/reading/old_sources.hpp"

// Which lanes of a warp reach a call together.
//
// The old shuffles and votes took whichever lanes were at the call, and a warp that had split came
// together again as early as it could. Now only a mask of the whole warp makes it do that, and
// lanes that have exited or never existed may be in such a mask. But it hangs if a lane goes
// elsewhere. So it is right just where every test on the way to the call gives all lanes the same
// answer:
//
//   for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down(sum, gap);   // all lanes
//   if (threadIdx.x < n) sum += __shfl_down(sum, 1);                      // unknown
namespace cuweld {

/// From the most that is known to the least.
enum class Lanes { all, all_but_returned, unknown };

/// For a repair where the lanes are unknown.
inline constexpr std::string_view active_lanes_warning =
    "not every lane of the warp is sure to get here, so the mask is __activemask(), the lanes that "
    "happen to run together; if you know which lanes must take part, name those";

class Convergence {
 public:
  explicit Convergence(OldSources& sources) : sources_(sources) {}

  Lanes lanes_at(const Spot& call);

 private:
  Lanes lanes_entering(const Function& function);

  OldSources& sources_;
  std::map<std::string_view, Lanes> entering_;
};

}  // namespace cuweld
