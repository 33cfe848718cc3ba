#include "cuweld/address_spaces.h"

#include <atomic>

#include "runtime/block.hpp"
#include "runtime/shared_memory.hpp"

namespace cuweld::emulator {
namespace {

/// A list that only grows, so that kernels can read it while a library is being loaded.
struct ConstantVariable {
  const volatile void* start;
  std::size_t bytes;
  const ConstantVariable* next;
};
std::atomic<const ConstantVariable*> constant_variables;

bool lies_in(const void* pointer, const volatile void* start, std::size_t bytes) {
  return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(start) <
         bytes;
}

bool is_constant(const void* pointer) {
  for (const ConstantVariable* variable = constant_variables; variable != nullptr;
       variable = variable->next) {
    if (lies_in(pointer, variable->start, variable->bytes)) {
      return true;
    }
  }
  return false;
}

bool is_parameter(const void* pointer) {
  const Grid& grid = this_block->grid();
  for (std::size_t i = 0; grid.kernel.argument_bytes[i] != 0; ++i) {
    if (lies_in(pointer, grid.arguments[i], grid.kernel.argument_bytes[i])) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool register_constant(const volatile void* address, size_t bytes) noexcept {
  // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): it runs before main() could catch one.
  auto* const variable = new ConstantVariable{address, bytes, constant_variables};
  while (!constant_variables.compare_exchange_weak(variable->next, variable)) {
  }
  return true;
}

AddressSpace address_space_of(const void* pointer) noexcept {
  if (!cuweld_on_device) {
    return AddressSpace::global;
  }
  if (this_block->is_on_own_stack(pointer)) {
    return AddressSpace::local;
  }
  if (is_shared_memory(pointer)) {
    return AddressSpace::shared;
  }
  if (is_parameter(pointer)) {
    return AddressSpace::parameter;
  }
  return is_constant(pointer) ? AddressSpace::constant : AddressSpace::global;
}

}  // namespace cuweld::emulator
