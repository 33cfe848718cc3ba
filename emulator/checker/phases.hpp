#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace cuweld::emulator::checker {

/// For each thread of a block, the time below which its accesses are known to have happened.
struct Knowledge {
  std::vector<std::uint32_t> times;
  /// Whether one of those threads had read a word that another block published.
  bool has_acquired = false;

  void add(const Knowledge& other);
};
/// Most threads know the same, so they share it. Null stands for nothing.
using SharedKnowledge = std::shared_ptr<const Knowledge>;

/// What the threads of one block learn of each other at barriers that are not for all of them, or
/// at which arriving and waiting are separate. A phase passes on what its arrivals knew.
class Phases {
 public:
  explicit Phases(unsigned threads) : known_(threads) {}

  /// What the barrier's next phase will pass on, for the caller to add the thread's own times to.
  Knowledge& arrive(unsigned thread, const void* barrier);
  void complete(const void* barrier);
  void pass(unsigned thread, const void* barrier);
  /// These lanes tell each other what they know.
  void share(unsigned warp, unsigned lanes);

  [[nodiscard]] const SharedKnowledge& known_by(unsigned thread) const { return known_[thread]; }

 private:
  struct Barrier {
    Knowledge gathered;
    SharedKnowledge last_added;
    SharedKnowledge completed;
  };

  SharedKnowledge joined(const SharedKnowledge& one, const SharedKnowledge& other);

  std::vector<SharedKnowledge> known_;
  std::unordered_map<const void*, Barrier> barriers_;
  /// The last join, which the next thread will most likely ask for too.
  struct {
    SharedKnowledge one;
    SharedKnowledge other;
    SharedKnowledge result;
  } last_join_;
};

}  // namespace cuweld::emulator::checker
