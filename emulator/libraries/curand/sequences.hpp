#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "libraries/curand/distributions.hpp"
#include "libraries/curand/sobol_directions.hpp"

// The orders in which the host API's generators give their numbers.
namespace cuweld::emulator::curand_host {

struct Settings {
  unsigned long long seed = 0;
  /// Generating adds to it, so a new seed alone does not go back to the start.
  unsigned long long offset = 0;
  /// Philox adds only whole turns to the offset. While that is 0, it starts from this instead.
  unsigned long long given_since_offset = 0;
  curandOrdering_t ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
  unsigned dimensions = 1;
};

/// One call's share of a sequence. `write` can run later, and after the generator has gone.
struct Reservation {
  std::function<void()> write;
  unsigned long long added_offset;
};

/// A pseudorandom generator has thousands of subsequences, one for each thread of NVIDIA's kernel,
/// and they take turns. In its turn, XORWOW or MRG32k3a makes one draw, which is one number or a
/// pair of normal ones, and Philox makes four numbers. A call goes on where the last one stopped.
template <typename State>
class TakingTurns {
 public:
  using Word = unsigned;

  explicit TakingTurns(const Settings& settings)
      : states_(std::make_shared<std::vector<State>>(subsequences(settings.ordering))) {
    const std::size_t count = states_->size();
    const auto offset = settings.offset != 0 ? settings.offset : settings.given_since_offset;
    const unsigned long long turns = offset / words_in_turn;
    next_ = {turns % count, offset % words_in_turn};
    for (std::size_t at = 0; at < count; ++at) {
      const unsigned long long own_turns = turns / count + (at < next_.subsequence ? 1 : 0);
      State* const state = &(*states_)[at];
      if (settings.ordering == CURAND_ORDERING_PSEUDO_SEEDED) {
        curand_init(settings.seed + at * seed_step, 0, own_turns * words_in_turn, state);
      } else {
        curand_init(settings.seed, at, own_turns * words_in_turn, state);
      }
    }
  }

  /// Only Philox can stop in the middle of a turn.
  template <typename Distribution>
  [[nodiscard]] static bool can_give(std::size_t count) {
    return is_philox || count % values_in_turn<Distribution> == 0;
  }

  template <typename Distribution>
  Reservation reserve(const Distribution& distribution, typename Distribution::Value* output,
                      std::size_t count) {
    const Place start = next_;
    const std::size_t turns = (start.used + count) / values_in_turn<Distribution>;
    next_ = {(start.subsequence + turns) % states_->size(),
             (start.used + count) % values_in_turn<Distribution>};
    return {[=, states = states_] { write(*states, start, distribution, output, count); }, turns};
  }

 private:
  struct Place {
    std::size_t subsequence = 0;
    /// How many values of that subsequence's turn have been given.
    std::size_t used = 0;
  };

  /// The seeded ordering gives each thread a seed of its own, in place of a subsequence.
  static constexpr unsigned long long seed_step = 3133713;
  static constexpr bool is_philox = std::is_same_v<State, curandStatePhilox4_32_10>;
  static constexpr std::size_t words_in_turn = is_philox ? 4 : 1;
  template <typename Distribution>
  static constexpr std::size_t values_in_turn =
      is_philox ? 4 : std::tuple_size_v<std::invoke_result_t<Distribution, State&>>;

  static std::size_t subsequences(curandOrdering_t ordering) {
    if (is_philox) {
      return 65536;
    }
    const bool is_mrg = std::is_same_v<State, curandStateMRG32k3a>;
    return is_mrg && ordering != CURAND_ORDERING_PSEUDO_LEGACY ? 81920 : 4096;
  }

  template <typename Distribution>
  static void write(std::vector<State>& states, Place place, const Distribution& distribution,
                    typename Distribution::Value* output, std::size_t count) {
    while (count != 0) {
      State state = states[place.subsequence];
      std::array<typename Distribution::Value, values_in_turn<Distribution>> turn{};
      for (auto end = turn.begin(); end != turn.end();) {
        const auto drawn = distribution(state);
        end = std::copy(drawn.begin(), drawn.end(), end);
      }
      for (; place.used < turn.size() && count != 0; --count) {
        *output++ = turn[place.used++];
      }
      // A turn that is cut short leaves its state as it was, and the next call makes it again.
      if (place.used == turn.size()) {
        states[place.subsequence] = state;
        place = {place.subsequence + 1 < states.size() ? place.subsequence + 1 : 0, 0};
      }
    }
  }

  std::shared_ptr<std::vector<State>> states_;
  Place next_;
};

/// A quasirandom generator gives all of the first dimension's numbers, then all of the second's.
template <typename State>
class ByDimension {
 public:
  using Word = typename State::Count;

  explicit ByDimension(const Settings& settings)
      : dimensions_(settings.dimensions), next_point_(settings.offset) {}

  template <typename Distribution>
  [[nodiscard]] bool can_give(std::size_t count) const {
    return count % dimensions_ == 0;
  }

  template <typename Distribution>
  Reservation reserve(const Distribution& distribution, typename Distribution::Value* output,
                      std::size_t count) {
    const std::size_t points = count / dimensions_;
    const auto write = [=, dimensions = dimensions_, first_point = next_point_] {
      for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
        State state{};
        curand_init(sobol_directions<Word>(dimension).data(), first_point, &state);
        std::generate_n(output + dimension * points, points,
                        [&] { return distribution(state)[0]; });
      }
    };
    next_point_ += points;
    return {write, points};
  }

 private:
  unsigned dimensions_;
  Word next_point_;
};

}  // namespace cuweld::emulator::curand_host
