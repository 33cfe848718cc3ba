#include "toolchain/gpus.hpp"

#include <fmt/format.h>

#include <array>

#include "support/shared_library.hpp"

namespace cuweld {
namespace {

// Numbers from the driver API's reference.
constexpr int stub_library = 34;
constexpr int no_device = 100;
constexpr int capability_major = 75;
constexpr int capability_minor = 76;

Gpu describe(const SharedLibrary& library, int ordinal) {
  int device = 0;
  library.find<int(int*, int)>("cuDeviceGet")(&device, ordinal);
  std::array<char, 256> name{};
  library.find<int(char*, int, int)>("cuDeviceGetName")(name.data(), name.size() - 1, device);
  const auto attribute = [&](int which) {
    int value = 0;
    library.find<int(int*, int, int)>("cuDeviceGetAttribute")(&value, which, device);
    return value;
  };
  return {name.data(), 10 * attribute(capability_major) + attribute(capability_minor)};
}

}  // namespace

Driver ask_driver() {
  Driver driver;
  for (const char* const name : {"libcuda.so.1", "nvcuda.dll"}) {
    const SharedLibrary library(name);
    auto* const initialise = library.find<int(unsigned)>("cuInit");
    if (initialise == nullptr) {
      continue;
    }
    const int status = initialise(0);
    if (status == stub_library) {
      return {
          Driver::State::stub, 0, {}, "the loader finds the toolkit's stub libcuda, not a driver"};
    }
    library.find<int(int*)>("cuDriverGetVersion")(&driver.version);
    if (status != 0 && status != no_device) {
      return {Driver::State::broken,
              driver.version,
              {},
              fmt::format("the NVIDIA driver does not start (error {})", status)};
    }
    int count = 0;
    library.find<int(int*)>("cuDeviceGetCount")(&count);
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      driver.gpus.push_back(describe(library, ordinal));
    }
    driver.state = Driver::State::working;
    driver.trouble = count == 0 ? "no NVIDIA GPU is visible" : "";
  }
  return driver;
}

}  // namespace cuweld
