// Which memory a pointer points into, and its address within that memory.
#pragma once

#include <stddef.h>

#include "execution.h"

namespace cuweld {
namespace emulator {

enum class AddressSpace : unsigned char { global, shared, local, constant, parameter };

AddressSpace address_space_of(const void* pointer) noexcept;

// Shared memory has addresses of 32 bits, which may be added to like pointers. In the other spaces
// an address is the pointer itself.
__attribute__((const)) unsigned shared_address(const void* pointer) noexcept;
__attribute__((const)) void* shared_pointer(Word address) noexcept;

// The stand-in nvcc calls this for each __constant__ variable.
bool register_constant(const volatile void* address, size_t bytes) noexcept;

}  // namespace emulator
}  // namespace cuweld

#define CUWELD_SPACE_TEST(name, space)                                                           \
  inline unsigned name(const void* pointer) {                                                    \
    return cuweld::emulator::address_space_of(pointer) == cuweld::emulator::AddressSpace::space; \
  }
CUWELD_SPACE_TEST(__isShared, shared)
CUWELD_SPACE_TEST(__isLocal, local)
CUWELD_SPACE_TEST(__isConstant, constant)
CUWELD_SPACE_TEST(__isGridConstant, parameter)
#undef CUWELD_SPACE_TEST

// A kernel's parameters lie within global memory.
inline unsigned __isGlobal(const void* pointer) {
  const cuweld::emulator::AddressSpace space = cuweld::emulator::address_space_of(pointer);
  return space == cuweld::emulator::AddressSpace::global ||
         space == cuweld::emulator::AddressSpace::parameter;
}

inline size_t __cvta_generic_to_shared(const void* pointer) {
  return cuweld::emulator::shared_address(pointer);
}
inline void* __cvta_shared_to_generic(size_t address) {
  return cuweld::emulator::shared_pointer(address);
}

#define CUWELD_SAME_ADDRESSES(space)                             \
  inline size_t __cvta_generic_to_##space(const void* pointer) { \
    return reinterpret_cast<size_t>(pointer);                    \
  }                                                              \
  inline void* __cvta_##space##_to_generic(size_t address) {     \
    return reinterpret_cast<void*>(address);                     \
  }
CUWELD_SAME_ADDRESSES(global)
CUWELD_SAME_ADDRESSES(local)
CUWELD_SAME_ADDRESSES(constant)
CUWELD_SAME_ADDRESSES(grid_constant)
#undef CUWELD_SAME_ADDRESSES
