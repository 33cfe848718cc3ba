#include "libraries/curand/poisson_table.hpp"

#include <cmath>
#include <deque>

#include "runtime/float_environment.hpp"

namespace cuweld::emulator::curand_host {
namespace {

constexpr double smallest_mean_without_table = 2000;

double probability_of(unsigned count, double mean) {
  int sign = 0;
  return std::exp(count * std::log(mean) - mean - lgamma_r(count + 1.0, &sign));
}

/// Vose's method: each value that is too rare to fill its column is topped up from a common one,
/// which may then become rare itself.
std::vector<PoissonTable::Column> share_out(std::vector<double> probabilities) {
  const double width = 1.0 / static_cast<double>(probabilities.size());
  std::vector<PoissonTable::Column> columns;
  std::deque<unsigned> rare;
  std::vector<unsigned> common;
  for (unsigned value = 0; value < probabilities.size(); ++value) {
    columns.push_back({(value + 1) * width, value});
    if (probabilities[value] < width) {
      rare.push_back(value);
    } else {
      common.push_back(value);
    }
  }
  for (; !rare.empty() && !common.empty(); rare.pop_front()) {
    const unsigned taker = rare.front();
    const unsigned giver = common.back();
    columns[taker] = {taker * width + probabilities[taker], giver};
    probabilities[giver] -= width - probabilities[taker];
    if (probabilities[giver] < width) {
      common.pop_back();
      rare.push_back(giver);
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
