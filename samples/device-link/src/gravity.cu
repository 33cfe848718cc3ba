#include "gravity.cuh"

__device__ double gravity(double height) {
  const double radius = 6.371e6;
  const double ratio = radius / (radius + height);
  return 9.81 * ratio * ratio;
}
