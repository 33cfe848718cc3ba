#pragma once

#include <cstddef>

#include "cuweld/kernel.h"

// What the runtime tells the checker. The runtime is built twice, and only the build for
// --sanitize has these functions, so each call stands under `if constexpr (checker::is_on)`.
namespace cuweld::emulator {

struct Allocation;
struct Grid;

namespace checker {

#ifdef CUWELD_CHECKER
inline constexpr bool is_on = true;
#else
inline constexpr bool is_on = false;
#endif

/// The gap that is left after each allocation. It also puts each on pages of its own.
inline constexpr std::size_t guard_bytes = 8192;

// Memory
void allocated(const Allocation& allocation);
void released(const Allocation& allocation);
void pitched(const void* start, std::size_t width, std::size_t pitch);
/// Memory of the emulator's own, which device code may use freely.
void allow(const void* start, std::size_t bytes);
void allow_program_data();
void* dynamic_shared_memory();

/// While it lives, the device does one piece of work in a stream, and its memory can be reached.
class Operation {
 public:
  /// A copy or fill, or a launch.
  explicit Operation(cudaStream_t stream, const Grid* grid = nullptr);
  Operation(cudaStream_t stream, const char* library_call);
  ~Operation();
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;
};
/// An Operation in the build for --sanitize, and nothing in the other.
struct NoOperation {
  explicit NoOperation(cudaStream_t /*stream*/, const Grid* /*grid*/ = nullptr) {}
  NoOperation(cudaStream_t /*stream*/, const char* /*library_call*/) {}
};
using CheckedOperation = std::conditional_t<is_on, Operation, NoOperation>;

/// Within an Operation. `from` is null for a fill.
void copied(void* to, const void* from, std::size_t bytes);
/// Within an Operation: memory that a library needs to be the device's.
void library_touches(const char* start, std::size_t bytes, bool is_write);
/// Warns if a copy or fill leaves its allocation. The call then fails, as on a GPU.
void check_reach(const void* start, std::size_t bytes);

// Streams
void event_recorded(cudaEvent_t event, cudaStream_t stream);
void stream_waits(cudaStream_t stream, cudaEvent_t event);
void host_waits(cudaStream_t stream);
void host_waits(cudaEvent_t event);
void host_waits_for_all();

// The block that runs on this thread
void block_begins();
void excuse_first_guess(const void* address);
void barrier_reached(Site site);
void barrier_released();
void tiles_released();
void grid_barrier_reached();
void warp_operation_reached(unsigned mask, Site site);
void warp_operation_released(unsigned warp, unsigned mask, unsigned group, bool orders_memory);

/// A fault in host code. True if it has been dealt with, and the access can be tried again.
bool host_faulted(const void* address);

}  // namespace checker
}  // namespace cuweld::emulator
