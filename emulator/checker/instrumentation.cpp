// The functions that -fsanitize=thread and -fsanitize=alignment make compiled code call. They stand
// in for those sanitizers' own libraries, which are not linked.

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "checker/ordering.hpp"
#include "checker/shadow.hpp"
#include "cuweld/kernel.h"

// The names and the types are the compilers' choice.
// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses,readability-non-const-parameter)

#define CUWELD_CHECK(address, bytes, is_write, manner)                                      \
  cuweld::emulator::checker::check_access(                                                  \
      const_cast<const void*>(static_cast<const volatile void*>(address)), bytes, is_write, \
      cuweld::emulator::checker::Manner::manner, __builtin_frame_address(0))

#define CUWELD_ACCESS_HOOKS(prefix, bytes, manner)                                        \
  void __tsan_##prefix##read##bytes(void* at) { CUWELD_CHECK(at, bytes, false, manner); } \
  void __tsan_##prefix##write##bytes(void* at) { CUWELD_CHECK(at, bytes, true, manner); }

#define CUWELD_HOOKS_OF_SIZE(bytes)                  \
  CUWELD_ACCESS_HOOKS(, bytes, plain)                \
  CUWELD_ACCESS_HOOKS(unaligned_, bytes, plain)      \
  CUWELD_ACCESS_HOOKS(volatile_, bytes, is_volatile) \
  CUWELD_ACCESS_HOOKS(unaligned_volatile_, bytes, is_volatile)

#define CUWELD_CHANGE_HOOK(bits, name, builtin)                                      \
  std::uint##bits##_t __tsan_atomic##bits##_##name(volatile std::uint##bits##_t* at, \
                                                   std::uint##bits##_t value, int) { \
    CUWELD_CHECK(at, bits / 8, true, atomic);                                        \
    return __atomic_##builtin(at, value, __ATOMIC_SEQ_CST);                          \
  }

#define CUWELD_SWAP_HOOK(bits, strength)                                                       \
  int __tsan_atomic##bits##_compare_exchange_##strength(volatile std::uint##bits##_t* at,      \
                                                        std::uint##bits##_t* expected,         \
                                                        std::uint##bits##_t value, int, int) { \
    CUWELD_CHECK(at, bits / 8, true, atomic);                                                  \
    return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST,           \
                                       __ATOMIC_SEQ_CST)                                       \
               ? 1                                                                             \
               : 0;                                                                            \
  }

#define CUWELD_ATOMIC_HOOKS(bits)                                                                \
  std::uint##bits##_t __tsan_atomic##bits##_load(const volatile std::uint##bits##_t* at, int) {  \
    CUWELD_CHECK(at, bits / 8, false, atomic);                                                   \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                                \
  }                                                                                              \
  void __tsan_atomic##bits##_store(volatile std::uint##bits##_t* at, std::uint##bits##_t value,  \
                                   int) {                                                        \
    CUWELD_CHECK(at, bits / 8, true, atomic);                                                    \
    __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                                               \
  }                                                                                              \
  std::uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                \
      volatile std::uint##bits##_t* at, std::uint##bits##_t expected, std::uint##bits##_t value, \
      int, int) {                                                                                \
    CUWELD_CHECK(at, bits / 8, true, atomic);                                                    \
    return __sync_val_compare_and_swap(at, expected, value);                                     \
  }                                                                                              \
  CUWELD_SWAP_HOOK(bits, strong)                                                                 \
  CUWELD_SWAP_HOOK(bits, weak)                                                                   \
  CUWELD_CHANGE_HOOK(bits, exchange, exchange_n)                                                 \
  CUWELD_CHANGE_HOOK(bits, fetch_add, fetch_add)                                                 \
  CUWELD_CHANGE_HOOK(bits, fetch_sub, fetch_sub)                                                 \
  CUWELD_CHANGE_HOOK(bits, fetch_and, fetch_and)                                                 \
  CUWELD_CHANGE_HOOK(bits, fetch_or, fetch_or)                                                   \
  CUWELD_CHANGE_HOOK(bits, fetch_xor, fetch_xor)

extern "C" {

CUWELD_HOOKS_OF_SIZE(1)
CUWELD_HOOKS_OF_SIZE(2)
CUWELD_HOOKS_OF_SIZE(4)
CUWELD_HOOKS_OF_SIZE(8)
CUWELD_HOOKS_OF_SIZE(16)
CUWELD_ATOMIC_HOOKS(8)
CUWELD_ATOMIC_HOOKS(16)
CUWELD_ATOMIC_HOOKS(32)
CUWELD_ATOMIC_HOOKS(64)

void __tsan_read_range(void* at, std::size_t bytes) { CUWELD_CHECK(at, bytes, false, plain); }
void __tsan_write_range(void* at, std::size_t bytes) { CUWELD_CHECK(at, bytes, true, plain); }
void __tsan_vptr_read(void* at) { CUWELD_CHECK(at, sizeof(void*), false, plain); }
void __tsan_vptr_update(void* at, void* /*table*/) { CUWELD_CHECK(at, sizeof(void*), true, plain); }

void* __tsan_memmove(void* to, const void* from, std::size_t bytes) {
  CUWELD_CHECK(from, bytes, false, plain);
  CUWELD_CHECK(to, bytes, true, plain);
  return std::memmove(to, from, bytes);
}
void* __tsan_memcpy(void* to, const void* from, std::size_t bytes)
    __attribute__((alias("__tsan_memmove")));

void* __tsan_memset(void* to, int value, std::size_t bytes) {
  CUWELD_CHECK(to, bytes, true, plain);
  return std::memset(to, value, bytes);
}

void __tsan_atomic_thread_fence(int /*order*/) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  if (cuweld::emulator::cuweld_on_device) {
    cuweld::emulator::checker::fence();
  }
}
void __tsan_atomic_signal_fence(int order) __attribute__((alias("__tsan_atomic_thread_fence")));

void __tsan_init() {}
void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit() {}

struct CuweldTypeMismatch {
  const char* file;
  unsigned line, column;
  const void* type;
  unsigned char alignment_bits;
};

void __ubsan_handle_type_mismatch_v1(const CuweldTypeMismatch* mismatch, const void* at) {
  if (cuweld::emulator::cuweld_on_device) {
    // A type may ask for more, but a GPU's widest access needs only 16.
    const std::size_t needed =
        std::min(std::size_t{1} << mismatch->alignment_bits, std::size_t{16});
    if (reinterpret_cast<std::uintptr_t>(at) % needed != 0) {
      cuweld::emulator::checker::report_misaligned(at, needed, __builtin_frame_address(0));
    }
  }
}
void __ubsan_handle_alignment_assumption() {}
}

// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses,readability-non-const-parameter)
