#pragma once

#include <string>
#include <vector>

namespace cuweld {

struct Gpu {
  std::string name;
  /// 80 for compute capability 8.0.
  int architecture = 0;
};

/// What NVIDIA's driver says of this machine.
struct Driver {
  enum class State { missing, stub, broken, working };
  State state = State::missing;
  /// The newest CUDA that it runs, as 1000 * major + 10 * minor.
  int version = 0;
  std::vector<Gpu> gpus;
  /// Why there is no GPU, if so.
  std::string trouble = "this machine has no NVIDIA driver";
};

Driver ask_driver();

}  // namespace cuweld
