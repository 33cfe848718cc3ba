#pragma once

#include <cuda_runtime_api.h>

namespace nbody {

struct Vector {
  double x = 0, y = 0, z = 0;

  __host__ __device__ Vector operator+(Vector v) const { return {x + v.x, y + v.y, z + v.z}; }
  __host__ __device__ Vector operator*(double s) const { return {x * s, y * s, z * s}; }
  __host__ __device__ double squared() const { return x * x + y * y + z * z; }
};

struct Body {
  Vector position, velocity;
  double mass = 1;
};

enum class Force { gravity, none };

struct Settings {
  Settings(double step, Force chosen) : dt(step), force(chosen) {}
  double dt;
  Force force;
};

}  // namespace nbody
