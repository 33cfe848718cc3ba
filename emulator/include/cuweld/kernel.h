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

struct Grid;
using RunGrid = void (*)(Grid& grid);
void run_with_this_runtime(Grid& grid);

// Describes a kernel. All of it comes from the device's pass.
struct Kernel {
  const char* name;
  // Null if only the host's pass has compiled the kernel.
  void (*run_threads)(void** arguments);
  const size_t* argument_bytes;  // ending in 0
  size_t argument_alignment;     // the strictest
  unsigned max_threads;
  size_t static_shared_bytes;
  int max_dynamic_shared_bytes;  // negative until cudaFuncSetAttribute sets it
  // The address by which host code knows it.
  const void* function;
  // Runs it with the copy of the runtime whose thread-local variables it reads.
  RunGrid run_grid;
};

// While it lives, the runtime can find the kernel by its function's address.
class Registration {
 public:
  Registration(Kernel& kernel, const void* function) noexcept;
  ~Registration();
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;

 private:
  Kernel& kernel_;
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

// A typedef can bring __restrict, and the standard library does not take such a type for a pointer.
template <typename T>
struct Unrestricted {
  using Type = T;
};
template <typename T>
struct Unrestricted<T* __restrict> : Unrestricted<T*> {};
template <typename T>
struct Unrestricted<T* const __restrict> : Unrestricted<T* const> {};
template <typename T>
using Declared = typename Unrestricted<T>::Type;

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

// A __grid_constant__ parameter is one object for all threads, however small.
template <typename T>
struct GridConstant {};
template <typename T>
struct Passing<GridConstant<T>, true, false> : Passing<T, true, true> {};

// A reference travels as a pointer.
template <typename T>
struct Passing<T&, true, false> {
  using Parameter = T&;
  static T& hold(void* argument) { return **static_cast<T**>(argument); }
  static T& get(T& held) { return held; }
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
        Body::cuweld_body()(block, block_size, Passing<T>::get(held)...);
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

template <typename Body, typename... T>
void run_threads(void** arguments) {
  Loop<Body, T...>::run(arguments, CountUp<sizeof...(T)>());
}

// Where a launch finds the bytes of an argument that was declared as T.
template <typename T>
struct Argument {
  using Declared = T;
  using Stored = T;
  __attribute__((always_inline)) static void* place(T& value, void*&& = nullptr) {
    return (void*)__builtin_addressof(value);
  }
};
template <typename T>
struct Argument<GridConstant<T>> : Argument<T> {};
template <typename T>
struct Argument<T&> {
  using Declared = T&;
  using Stored = T*;
  static void* place(T& value, void*&& pointer = nullptr) {
    pointer = (void*)__builtin_addressof(value);
    return &pointer;
  }
};

constexpr size_t largest() { return 1; }
template <typename... More>
constexpr size_t largest(size_t first, More... more) {
  return first > largest(more...) ? first : largest(more...);
}

// Only an object of a class can be given a priority at the program's start.
struct Done {};

template <typename... T>
struct Parameters {
  using Function = void (*)(typename Argument<T>::Declared...);
  static const size_t bytes[sizeof...(T) + 1];

  template <typename Body>
  static Done describe(Kernel& kernel) {
    kernel.run_threads = &run_threads<Body, T...>;
    kernel.run_grid = Body::cuweld_run_grid();
    kernel.argument_bytes = bytes;
    kernel.argument_alignment = largest(alignof(typename Argument<T>::Stored)...);
    kernel.max_threads = Body::cuweld_max_threads();
    // The device's pass may never read it, and the optimiser must still keep it whole.
    asm volatile("" : : "r"(&kernel) : "memory");
    return {};
  }

  struct Places {
    void* of[sizeof...(T) + 1];
  };
  static void start_with(Kernel& kernel, Places&& places) { start(kernel, places.of); }
  static void launch(Kernel& kernel, typename Argument<T>::Declared&... argument) {
    start_with(kernel, {{Argument<T>::place(argument)..., nullptr}});
  }
};
template <typename... T>
const size_t Parameters<T...>::bytes[sizeof...(T) + 1] = {sizeof(typename Argument<T>::Stored)...,
                                                          0};

constexpr unsigned max_threads(unsigned bound = 1024, unsigned = 0, unsigned = 0) { return bound; }

// What describes kernels is set up before the program's own constructors, which may launch one. Of
// the device's pass only constructors with this priority run: driver/assembly.cpp knows the number.
#define CUWELD_EARLY __attribute__((init_priority(137)))
// Two libraries can each have a kernel template of one name, and the loader must not join them.
#define CUWELD_OWN __attribute__((visibility("hidden")))

// driver/assembly.cpp knows the name of `kernel`: it is where host code hands over to device code.
template <typename Body>
struct CUWELD_OWN KernelOf {
  static Kernel kernel;
};
template <typename Body>
Kernel KernelOf<Body>::kernel = {Body::cuweld_name(),  nullptr, nullptr, 0, 0, 0, -1, nullptr,
                                 run_with_this_runtime};

// Naming a member has it set up when the program starts, even if every launch is optimised away.
template <typename Body>
struct CUWELD_OWN AtStart {
  static const Done described;
  static const Registration registered;
};
template <typename Body>
const Done AtStart<Body>::described CUWELD_EARLY =
    Body::cuweld_parameters::template describe<Body>(KernelOf<Body>::kernel);
template <typename Body>
const Registration AtStart<Body>::registered CUWELD_EARLY{KernelOf<Body>::kernel,
                                                          Body::cuweld_function()};

inline Done add_shared_bytes(Kernel& kernel, size_t bytes) {
  kernel.static_shared_bytes += bytes;
  return {};
}

// Naming `counted` adds a __shared__ variable to its kernel's total.
template <typename Body, unsigned variable, size_t bytes>
struct CUWELD_OWN SharedSize {
  static_assert(bytes <= 48 * 1024, "a kernel can have 48 KiB of static shared memory at most");
  static const Done counted;
};
template <typename Body, unsigned variable, size_t bytes>
const Done SharedSize<Body, variable, bytes>::counted CUWELD_EARLY =
    add_shared_bytes(KernelOf<Body>::kernel, bytes);
#undef CUWELD_EARLY
#undef CUWELD_OWN

// In the host's pass, this stands for the body of one of CCCL's device functions.
[[noreturn]] void called_on_host(Site site = {}) noexcept;

__attribute__((const)) void* dynamic_shared_memory() noexcept;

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

// The same for a static variable of a function, which may be one that the host runs too.
bool register_static(const volatile void* address, size_t bytes, bool is_hosts_too) noexcept;

}  // namespace emulator
}  // namespace cuweld

// Where device code uses printf, the compiler is told to forget what it knows of that function.
extern "C" int(printf)(const char* format, ...) __attribute__((format(printf, 1, 2)));
