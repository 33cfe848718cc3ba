#include "libraries/curand/poisson_table.hpp"

#include <cmath>

#include "runtime/float_environment.hpp"

namespace cuweld::emulator::curand_host {
namespace {

constexpr double smallest_mean_without_table = 2000;

double probability_of(unsigned count, double mean) {
  int sign = 0;
  return std::exp(count * std::log(mean) - mean - lgamma_r(count + 1.0, &sign));
}

/// Each value that is too rare to fill its column is topped up from the highest value that has too
/// much. That one may then be too rare itself, so the columns are swept until none is left.
std::vector<PoissonTable::Column> share_out(std::vector<double> probabilities) {
  const double width = 1.0 / static_cast<double>(probabilities.size());
  std::vector<PoissonTable::Column> columns;
  std::vector<unsigned> givers;
  for (unsigned value = 0; value < probabilities.size(); ++value) {
    columns.push_back({(value + 1) * width, value});
    if (probabilities[value] >= width) {
      givers.push_back(value);
    }
  }
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (unsigned value = 0; value < columns.size() && !givers.empty(); ++value) {
      if (probabilities[value] >= width || columns[value].alias != value) {
        continue;
      }
      const unsigned giver = givers.back();
      columns[value] = {value * width + probabilities[value], giver};
      probabilities[giver] -= width - probabilities[value];
      if (probabilities[giver] < width) {
        givers.pop_back();
      }
      has_changed = true;
    }
  }
  return columns;
}

}  // namespace

PoissonTable::PoissonTable(double mean) : mean_(mean) {
  if (mean >= smallest_mean_without_table) {
    return;
  }
  // There is a column for each value whose probability does not underflow, so that must not trap.
  const DeviceFloatEnvironment floats;
  while (probability_of(lowest_, mean) == 0) {
    ++lowest_;
  }
  std::vector<double> probabilities;
  for (unsigned count = lowest_; probability_of(count, mean) != 0; ++count) {
    probabilities.push_back(probability_of(count, mean));
  }
  columns_ = share_out(std::move(probabilities));
}

}  // namespace cuweld::emulator::curand_host
