#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "solver.hpp"

// A heater in the upper left quarter, and a cooled strip along the right side.
static Plate heater_and_cooler(int side) {
  Plate plate{side, side, {}, {}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      plate.heating.push_back(x < side / 2 && y < side / 2 ? 1000.0 / side / side : 0);
      plate.cooling.push_back(x > side * 3 / 4 ? 10 : 0);
    }
  }
  return plate;
}

int main(int argc, char** argv) try {
  const int side = argc == 2 ? std::atoi(argv[1]) : 64;
  if (argc > 2 || side < 2 || side > 20000)
    throw std::invalid_argument("usage: conjugate-gradient [SIDE, from 2 to 20000]");

  const Solution solution = solve(heater_and_cooler(side));
  std::printf(
      "%d x %d cells, %d iterations, residual %.1e, hottest cell %.4f\n", side, side,
      solution.iterations, solution.residual,
      *std::max_element(solution.temperature.begin(), solution.temperature.end()));
  return solution.has_converged ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
