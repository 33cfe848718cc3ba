#include "filter.hpp"

#include <cmath>
#include <numeric>
#include <utility>

SeparableFilter::SeparableFilter(std::vector<float> taps) : taps_(std::move(taps)) {
  if (taps_.size() % 2 == 0 || taps_.size() / 2 > largest_radius) {
    throw std::invalid_argument("a filter needs an odd number of taps, 17 at most");
  }
}

SeparableFilter SeparableFilter::gaussian(int radius) {
  const float sigma = static_cast<float>(radius + 1) / 3;
  std::vector<float> taps;
  for (int i = -radius; i <= radius; ++i)
    taps.push_back(std::exp(static_cast<float>(-i * i) / (2 * sigma * sigma)));
  const float sum = std::accumulate(taps.begin(), taps.end(), 0.0f);
  for (float& tap : taps) tap /= sum;
  return SeparableFilter(taps);
}
