// What the stand-in nvcc rewrites kernels, launches and device variables to use.
// driver/kernels.cpp shows the code that it writes.
#pragma once

#include <stdlib.h>
#include <time.h>

#include <type_traits>

#include "../driver_types.h"
#include "execution.h"

namespace cuweld {
namespace emulator {

struct Kernel {
  const char* name;
  void (*run_threads)(void** arguments);
  const size_t* argument_bytes;  // ending in 0
  unsigned max_threads;
  size_t static_shared_bytes;
  int max_dynamic_shared_bytes;  // negative until cudaFuncSetAttribute sets it
};

// <<<...>>>. It lives until the kernel, called next, has picked it up.
class Launch {
 public:
  Launch(dim3 grid_size, dim3 block_size, size_t shared = 0, cudaStream_t in_stream = nullptr,
         Site at = {}) noexcept;
  ~Launch();
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  dim3 grid;
  dim3 block;
  size_t shared_bytes;
  cudaStream_t stream;
  Site site;
  bool only_describe = false;
  Kernel* kernel = nullptr;
  Launch* outer;
};

// Runs the pending Launch. The name is what a link with the real runtime will complain about.
void start(Kernel& kernel, void** arguments) noexcept
    __asm__("built_by_the_cuweld_emulator__link_with_libcudart_from_CUDA_HOME_not_a_real_toolkit");

// The loop may go on by itself up to this threadIdx.x. It is 0 once any thread has waited.
extern __thread unsigned plain_loop_end;
// The handover ends when there is another thread for this stack to run.
Handover finish_thread() noexcept;

// A GPU copies arguments byte for byte, with no constructor or destructor; so does this.
template <typename T>
struct ByteCopy {
  using Plain = typename std::remove_cv<T>::type;
  explicit ByteCopy(const void* from) { __builtin_memcpy(bytes, from, sizeof bytes); }
  operator Plain&() { return *reinterpret_cast<Plain*>(bytes); }
  alignas(T) unsigned char bytes[sizeof(T)];
};

// How each thread gets a parameter that was declared as T.
template <typename T,
          bool is_plain =
              std::is_scalar<T>::value || (std::is_trivially_copy_constructible<T>::value &&
                                           std::is_trivially_destructible<T>::value),
          bool is_shared = std::is_const<T>::value && (sizeof(T) > 64)>
struct Passing {
  using Parameter = T&;
  static void* hold(void* argument) { return argument; }
  static ByteCopy<T> get(void* argument) { return ByteCopy<T>(argument); }
};
template <typename T>
struct Passing<T, true, false> {
  using Parameter = T;
  // A copy outside the loop can stay in a register.
  using Held = typename std::conditional<std::is_scalar<T>::value, typename std::remove_cv<T>::type,
                                         T&>::type;
  static Held hold(void* argument) { return *static_cast<T*>(argument); }
  static Held get(Held held) { return held; }
};
template <typename T, bool is_plain>
struct Passing<T, is_plain, true> {
  using Parameter = T&;
  static void* hold(void* argument) { return argument; }
  static T& get(void* argument) { return *static_cast<T*>(argument); }
};

// What is declared in place of T.
template <typename T>
using Parameter = typename Passing<T>::Parameter;

template <size_t... index>
struct Indices {};
template <size_t count, size_t... index>
struct CountUp : CountUp<count - 1, count - 1, index...> {};
template <size_t... index>
struct CountUp<0, index...> : Indices<index...> {};

template <typename Body, typename... T>
struct Loop {
  __attribute__((always_inline)) static void over_threads(
      decltype(Passing<T>::hold(nullptr))... held) {
    for (;; hand_over(finish_thread())) {
      // No store of the kernel's can change these copies, so what it works out from them is done
      // once.
      const uint3 block = blockIdx;
      const dim3 block_size = blockDim;
      for (unsigned x = threadIdx.x;; threadIdx.x = x) {
        Body::body()(block, block_size, Passing<T>::get(held)...);
        if (__builtin_expect(++x < plain_loop_end, 1)) continue;
        if (plain_loop_end == 0 || threadIdx.y + 1 == blockDim.y) break;
        ++threadIdx.y;
        x = 0;
      }
    }
  }

  template <size_t... index>
  __attribute__((always_inline)) static void run(void** arguments, Indices<index...>) {
    (void)arguments;
    over_threads(Passing<T>::hold(arguments[index])...);
  }
};

// driver/assembly.cpp knows this function's name: it is where host code hands over to device code.
template <typename Body, typename... T>
void run_threads(void** arguments) {
  Loop<Body, T...>::run(arguments, CountUp<sizeof...(T)>());
}

template <typename Body>
struct KernelOf {
  static Kernel kernel;
};
template <typename Body>
Kernel KernelOf<Body>::kernel = {nullptr, nullptr, nullptr, 0, 0, -1};

constexpr unsigned max_threads(unsigned bound = 1024, unsigned = 0, unsigned = 0) { return bound; }

template <typename Body, typename... T>
void launch(const char* name, unsigned bound, T&... argument) {
  void* arguments[] = {(void*)__builtin_addressof(argument)..., nullptr};
  static const size_t argument_bytes[] = {sizeof(T)..., 0};
  Kernel& kernel = KernelOf<Body>::kernel;
  __atomic_store_n(&kernel.argument_bytes, &argument_bytes[0], __ATOMIC_RELAXED);
  __atomic_store_n(&kernel.name, name, __ATOMIC_RELAXED);
  __atomic_store_n(&kernel.run_threads, &run_threads<Body, T...>, __ATOMIC_RELAXED);
  __atomic_store_n(&kernel.max_threads, bound, __ATOMIC_RELAXED);
  start(kernel, arguments);
}

// Naming `counted` adds a __shared__ variable to its kernel's total when the program starts.
template <typename Body, unsigned variable, size_t bytes>
struct SharedSize {
  static_assert(bytes <= 48 * 1024, "a kernel can have 48 KiB of static shared memory at most");
  static const size_t counted;
};
template <typename Body, unsigned variable, size_t bytes>
const size_t SharedSize<Body, variable, bytes>::counted =
    KernelOf<Body>::kernel.static_shared_bytes += bytes;

void* dynamic_shared_memory() noexcept;

struct DynamicShared {
  template <typename T>
  operator T&() const {
    return *static_cast<T*>(dynamic_shared_memory());
  }
};

// Under --sanitize, a __shared__ variable becomes a reference to memory with a guard around it.
void* guarded_shared_memory(size_t bytes, const char* name) noexcept;
void note_kernel_end(Site site = {}) noexcept;

struct GuardedShared {
  const char* name;
  template <typename T>
  operator T&() const {
    return *static_cast<T*>(guarded_shared_memory(sizeof(T), name));
  }
};

// Makes a __device__, __constant__ or __managed__ variable known to the runtime. A null address
// stands for a variable template, whose instances cannot be listed.
bool register_symbol(const volatile void* address, size_t bytes, bool managed) noexcept;

// Warps run in step on a GPU, and older code counts on that around volatile memory.
template <typename T>
__attribute__((always_inline)) inline T in_step(Site site, T value) {
  if (cuweld_on_device) converge(site, __builtin_frame_address(0));
  return value;
}

}  // namespace emulator
}  // namespace cuweld

// Device code calls these in place of the C library's. On the host they do what those do.
extern "C" {
int cuweld_printf(const char* format, ...) __attribute__((format(printf, 1, 2)));
void* cuweld_malloc(size_t bytes) noexcept;
void cuweld_free(void* pointer) noexcept;
clock_t cuweld_clock() noexcept;
[[noreturn]] void cuweld___assert_fail(const char* condition, const char* file, unsigned line,
                                       const char* function) noexcept;

// Only a call that is really compiled stops the build, so unused code in a header does not.
void cuweld_inline_ptx()
#if __has_attribute(error)
    __attribute__((
        error("inline PTX is not emulated; put plain CUDA C++ under #ifdef __CUWELD_EMULATOR__")))
#endif
    ;
}

namespace std {
using ::cuweld_clock;
using ::cuweld_free;
using ::cuweld_malloc;
using ::cuweld_printf;
}  // namespace std
