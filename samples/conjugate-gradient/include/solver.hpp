#pragma once

#include <vector>

// A plate whose surroundings are at zero. The vectors hold its cells row by row, and in each cell
//   (4 + cooling) * temperature - (the four neighbours' temperatures) = heating.
struct Plate {
  int width = 0;
  int height = 0;
  std::vector<double> cooling;  // Never negative, which makes the system positive definite.
  std::vector<double> heating;
};

struct Limits {
  double residual = 1e-10;  // As a fraction of the norm of the heating.
  int iterations = 100000;
};

struct Solution {
  std::vector<double> temperature;
  int iterations = 0;
  double residual = 0;
  bool has_converged = false;
};

// Throws std::invalid_argument for a plate that makes no sense, and another std::exception if the
// GPU fails. Several threads may call it at once.
Solution solve(const Plate& plate, const Limits& limits = {});
