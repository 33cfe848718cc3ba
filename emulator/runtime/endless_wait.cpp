#include <array>
#include <cstdio>
#include <map>

#include "runtime/block.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator {

void Block::report_endless_wait() const {
  std::vector<std::string> activities(size_);
  const auto describe = [&](const Queue& queue, const std::string& activity) {
    for (const Thread* thread = queue.first(); thread != nullptr; thread = thread->following()) {
      activities[thread->rank] = activity;
    }
  };
  describe(at_barrier_, "at a barrier for the whole block");
  describe(in_tiles_, "at a barrier for a tile");
  describe(polling_, "in a loop, for memory that no other thread changes");
  for (std::size_t number = 0; number < numbered_barriers_.size(); ++number) {
    describe(numbered_barriers_[number].waiting, "at barrier " + std::to_string(number));
  }

  std::map<std::string, std::vector<unsigned>> threads_by_place;
  for (unsigned rank = 0; rank < size_; ++rank) {
    const Warp& warp = warps_[rank / 32];
    if ((warp.in_operation >> rank % 32 & 1) != 0) {
      std::array<char, 64> text{};
      static_cast<void>(std::snprintf(text.data(), text.size(), "for the lanes of mask 0x%08x",
                                      threads_[rank].mask));
      activities[rank] = text.data();
    }
    if ((warp.at_numbered_barrier >> rank % 32 & 1) != 0) {
      activities[rank] = "for the rest of the warp to reach barrier " +
                         std::to_string(threads_[rank].barrier.number);
    }
    if ((warp.live >> rank % 32 & 1) != 0) {
      const std::string activity =
          activities[rank].empty() ? "at a barrier for the whole grid" : activities[rank];
      threads_by_place[to_text(threads_[rank].site) + ": waiting " + activity].push_back(rank);
    }
  }

  std::string report =
      "block " + to_text(blockIdx) + " of kernel " + grid_->kernel.name + " can never finish";
  for (const auto& [place, ranks] : threads_by_place) {
    report += "\n  " + place + (ranks.size() == 1 ? ": thread " : ": threads ") + to_text(ranks);
  }
  stop_program(
      report,
      polling_.empty()
          ? "make every thread that a barrier or a mask names reach it, or return"
          : "wait only for blocks that are sure to be running. The emulator finishes each launch "
            "before it returns, so a kernel cannot wait for the host or for a later kernel");
}

}  // namespace cuweld::emulator
