// Barriers in shared memory, at which arriving and waiting are separate steps, and the asynchronous
// copies that they wait for. PTX calls them mbarrier and cp.async.
#pragma once

#include <stddef.h>

#include "execution.h"

namespace cuweld {
namespace emulator {

// Lets the block's other threads run at once, because this one needs them to arrive.
void wait_for_others(Site site) noexcept;

// What the checker needs to hear. Without it these do nothing.
void note_arrival(const void* barrier, bool completes_phase) noexcept;
void note_phase_seen(const void* barrier) noexcept;
void note_copy_began(const void* to, size_t bytes) noexcept;
void commit_copies() noexcept;
// Waits for this thread's groups of copies, but for the latest few.
void wait_for_copies(size_t groups_left) noexcept;
// Also for those that are in no group yet.
void wait_for_all_copies() noexcept;

// A block runs on one thread of the host. The accesses are atomic only for the checker's sake.
class SplitBarrier {
 public:
  // It is also the token that an arrival returns.
  struct State {
    unsigned pending;
    unsigned expected : 31;
    unsigned parity : 1;
  };

  explicit SplitBarrier(void* memory) : word_(static_cast<Word*>(memory)) {}

  void start(unsigned count) { *word_ = bit_cast<Word>(State{count, count & 0x7fffffff, 0}); }

  // With `drops_out`, later phases expect that many arrivals fewer.
  Word arrive(unsigned count, bool drops_out) {
    const State before = read();
    State state = before;
    if (drops_out) state.expected -= count;
    state.pending -= count;
    const bool completes_phase = state.pending == 0;
    if (completes_phase) {
      state.pending = state.expected;
      state.parity = !state.parity;
    }
    __atomic_store_n(word_, bit_cast<Word>(state), __ATOMIC_RELEASE);
    note_arrival(word_, completes_phase);
    made_progress = true;
    return bit_cast<Word>(before);
  }

  // The phase does not end before this thread's copies do. That may count as one of its arrivals.
  void arrive_after_copies(bool is_expected) {
    wait_for_all_copies();
    arrive(is_expected ? 1 : 0, false);
  }

  bool has_passed_parity(unsigned parity, Site site) {
    if (read().parity == (parity & 1)) {
      wait_for_others(site);
      if (read().parity == (parity & 1)) return false;
    }
    note_phase_seen(word_);
    return true;
  }
  bool has_passed(Word token, Site site) {
    return has_passed_parity(bit_cast<State>(token).parity, site);
  }

  static unsigned pending_before(Word token) { return bit_cast<State>(token).pending; }

 private:
  State read() const { return bit_cast<State>(__atomic_load_n(word_, __ATOMIC_ACQUIRE)); }

  Word* word_;
};

// The copy is made at once, which is one of the orders that a GPU allows. Where there are fewer
// bytes to read than to write, the rest are zeros.
template <size_t bytes>
void copy_async(void* to, const void* from, size_t bytes_read) {
  // A vector has the alignment that a GPU asks for.
  typedef unsigned Piece __attribute__((vector_size(bytes)));
  Piece piece = {};
  if (bytes_read >= bytes) {
    piece = *static_cast<const Piece*>(from);
  } else if (bytes_read > 0) {
    __builtin_memcpy(&piece, from, bytes_read);
  }
  *static_cast<Piece*>(to) = piece;
  note_copy_began(to, bytes);
}

inline void copy_async(void* to, const void* from, size_t bytes, size_t bytes_read) {
  switch (bytes) {
    case 4:
      return copy_async<4>(to, from, bytes_read);
    case 8:
      return copy_async<8>(to, from, bytes_read);
    case 16:
      return copy_async<16>(to, from, bytes_read);
    default:
      trap();
  }
}

}  // namespace emulator
}  // namespace cuweld
