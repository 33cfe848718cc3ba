#pragma once

#include <vector>

#include "curand_discrete.h"

namespace cuweld::emulator::curand_host {

[[nodiscard]] inline bool is_valid_poisson_mean(double mean) { return mean > 0 && mean <= 400000; }

/// A Poisson distribution in the host's memory, laid out as cuRAND lays it out. Another layout
/// would be as random, but would give other numbers than a GPU.
class PoissonTable {
 public:
  using Column = curandDiscreteDistribution_st::Column;

  explicit PoissonTable(double mean);

  /// It points into this table.
  [[nodiscard]] curandDiscreteDistribution_st distribution() const {
    return {mean_, columns_.data(), static_cast<unsigned>(columns_.size()), lowest_};
  }

 private:
  double mean_;
  unsigned lowest_ = 0;
  std::vector<Column> columns_;
};

}  // namespace cuweld::emulator::curand_host
