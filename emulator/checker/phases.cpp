#include "checker/phases.hpp"

#include <algorithm>

namespace cuweld::emulator::checker {

void Knowledge::add(const Knowledge& other) {
  for (std::size_t thread = 0; thread < times.size(); ++thread) {
    times[thread] = std::max(times[thread], other.times[thread]);
  }
  has_acquired = has_acquired || other.has_acquired;
}

Knowledge& Phases::arrive(unsigned thread, const void* barrier) {
  Barrier& state = barriers_[barrier];
  state.gathered.times.resize(known_.size());
  if (known_[thread] != nullptr && known_[thread] != state.last_added) {
    state.last_added = known_[thread];
    state.gathered.add(*state.last_added);
  }
  return state.gathered;
}

void Phases::complete(const void* barrier) {
  Barrier& state = barriers_[barrier];
  state.completed = std::make_shared<const Knowledge>(state.gathered);
}

void Phases::pass(unsigned thread, const void* barrier) {
  known_[thread] = joined(known_[thread], barriers_[barrier].completed);
}

void Phases::share(unsigned warp, unsigned lanes) {
  SharedKnowledge all;
  SharedKnowledge last_added;
  for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
    if (const SharedKnowledge& own = known_[warp * 32 + __builtin_ctz(rest)]; own != last_added) {
      last_added = own;
      all = joined(all, own);
    }
  }
  for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
    known_[warp * 32 + __builtin_ctz(rest)] = all;
  }
}

SharedKnowledge Phases::joined(const SharedKnowledge& one, const SharedKnowledge& other) {
  if (one == nullptr || other == nullptr || one == other) {
    return one != nullptr ? one : other;
  }
  if (last_join_.one != one || last_join_.other != other) {
    Knowledge both = *one;
    both.add(*other);
    last_join_ = {one, other, std::make_shared<const Knowledge>(std::move(both))};
  }
  return last_join_.result;
}

}  // namespace cuweld::emulator::checker
