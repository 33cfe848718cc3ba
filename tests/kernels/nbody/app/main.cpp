#include <cmath>
#include <cstdio>
#include <vector>

#include "nbody/device_array.hpp"
#include "nbody/energy.hpp"
#include "nbody/step.hpp"

using namespace nbody;

static std::vector<Body> step_on_cpu(const std::vector<Body>& bodies, double dt) {
  std::vector<Body> next = bodies;
  for (Body& body : next) {
    for (const Body& other : bodies) {
      const Vector way = other.position + body.position * -1;
      body.velocity = body.velocity + way * (dt * other.mass / std::pow(way.squared() + 0.01, 1.5));
    }
    body.position = body.position + body.velocity * dt;
  }
  return next;
}

int main() {
  const int n = 301;
  std::vector<Body> bodies;
  for (int i = 0; i < n; ++i) {
    bodies.push_back({{std::sin(i), std::cos(3 * i), i * 0.01}, {}, 1.0 + i % 3});
  }
  DeviceArray<Body> now(bodies), next(n);
  for (int round = 0; round < 3; ++round) {
    check(step(now.data(), next.data(), n, Settings(1e-3, Force::gravity)), "step");
    std::swap(now, next);
    bodies = step_on_cpu(bodies, 1e-3);
  }
  DeviceArray<double> total(1);
  check(energy(now.data(), total.data(), n), "energy");

  int right = 0;
  double expected = 0;
  const std::vector<Body> results = now.to_host();
  for (int i = 0; i < n; ++i) {
    right += (results[i].position + bodies[i].position * -1).squared() < 1e-20;
    expected += bodies[i].mass * bodies[i].velocity.squared() / 2;
  }
  const bool has_energy = expected > 0 && std::abs(total.to_host()[0] / expected - 1) < 1e-12;
  std::printf("%d of %d bodies are right, and the energy is %s\n", right, n,
              has_energy ? "right" : "wrong");
  return right != n || !has_energy;
}
