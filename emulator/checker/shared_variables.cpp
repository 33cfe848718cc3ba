#include "checker/regions.hpp"
#include "runtime/ptx_checker.hpp"

namespace cuweld::emulator::checker {

std::span<const char> shared_variable_at(const char* address) {
  const Region* const inside = region_at(address);
  const Region* const region = inside != nullptr ? inside : region_near(address);
  if (region == nullptr || region->kind != Region::Kind::shared) {
    return {};
  }
  return {region->start, region->bytes};
}

}  // namespace cuweld::emulator::checker
