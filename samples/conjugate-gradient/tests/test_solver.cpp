#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>
#include <utility>

#include "solver.hpp"

namespace {

Plate uniform_plate(int width, int height, double cooling, double heating) {
  const size_t cells = static_cast<size_t>(width) * height;
  return {width, height, std::vector<double>(cells, cooling), std::vector<double>(cells, heating)};
}

// The heating that gives a temperature, worked out on the CPU.
std::vector<double> heating_for(const Plate& plate, const std::vector<double>& temperature) {
  const auto at = [&](int x, int y) {
    const bool is_inside = x >= 0 && x < plate.width && y >= 0 && y < plate.height;
    return is_inside ? temperature[y * plate.width + x] : 0;
  };
  std::vector<double> heating;
  for (int y = 0; y < plate.height; ++y) {
    for (int x = 0; x < plate.width; ++x) {
      const double neighbours = at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1);
      heating.push_back((4 + plate.cooling[y * plate.width + x]) * at(x, y) - neighbours);
    }
  }
  return heating;
}

using Shapes = testing::TestWithParam<std::pair<int, int>>;

TEST_P(Shapes, RecoverAKnownTemperature) {
  Plate plate = uniform_plate(GetParam().first, GetParam().second, 0, 0);
  std::vector<double> expected;
  for (size_t i = 0; i < plate.cooling.size(); ++i) {
    plate.cooling[i] = i % 7 == 0 ? 50 : 0;
    expected.push_back(std::cos(0.37 * static_cast<double>(i)));
  }
  plate.heating = heating_for(plate, expected);

  const Solution solution = solve(plate, {1e-13});
  EXPECT_TRUE(solution.has_converged);
  ASSERT_EQ(solution.temperature.size(), expected.size());
  for (size_t i = 0; i < expected.size(); ++i)
    ASSERT_NEAR(solution.temperature[i], expected[i], 1e-9) << "in cell " << i;
}

INSTANTIATE_TEST_SUITE_P(
    Solver, Shapes,
    testing::Values(std::pair(1, 1), std::pair(300, 1), std::pair(1, 300), std::pair(61, 47)));

// By its symmetry this problem has six different unknowns, so conjugate directions solve it in six
// steps at most. Steepest descent would take over a hundred.
TEST(Solver, TakesConjugateDirections) {
  const Solution solution = solve(uniform_plate(5, 5, 0, 1));
  EXPECT_TRUE(solution.has_converged);
  EXPECT_LE(solution.iterations, 6);
}

TEST(Solver, LeavesAnUnheatedPlateAtZero) {
  const Solution solution = solve(uniform_plate(3, 2, 1, 0));
  EXPECT_TRUE(solution.has_converged);
  EXPECT_EQ(solution.temperature, std::vector<double>(6, 0));
}

TEST(Solver, SaysWhenItRunsOutOfIterations) {
  const Solution solution = solve(uniform_plate(40, 40, 0, 1), {1e-10, 3});
  EXPECT_FALSE(solution.has_converged);
  EXPECT_EQ(solution.iterations, 3);
}

TEST(Solver, RefusesPlatesThatMakeNoSense) {
  EXPECT_THROW(solve(uniform_plate(0, 4, 0, 1)), std::invalid_argument);
  EXPECT_THROW(solve(uniform_plate(2, 2, -1, 1)), std::invalid_argument);
  EXPECT_THROW(solve(uniform_plate(2, 2, 0, NAN)), std::invalid_argument);
  EXPECT_THROW(solve({2, 2, {0}, {1}}), std::invalid_argument);
}

}  // namespace
