#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "checker/report.hpp"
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

/// The work that is known to be done at some point. The checker deals all work into lanes, in each
/// of which it is in order, and this has the last serial of each lane. Without it, this is empty.
struct Progress {
  std::vector<std::uint32_t> lanes;

  void join(const Progress& other) {
    if constexpr (is_on) {
      lanes.resize(std::max(lanes.size(), other.lanes.size()));
      for (std::size_t lane = 0; lane < other.lanes.size(); ++lane) {
        lanes[lane] = std::max(lanes[lane], other.lanes[lane]);
      }
    }
  }
};

/// Where one piece of work stands.
struct Step {
  /// What comes before it. It adds itself.
  Progress& progress;
  /// 0 if the program's call for it is still under way.
  PlaceId place;
};

/// The program's line that has called the runtime.
PlaceId place_in_program();

/// While it lives, the device does one piece of work, and its memory can be reached.
class Operation {
 public:
  /// A copy or fill, or a launch.
  explicit Operation(Step step, const Grid* grid = nullptr);
  Operation(Step step, const char* library_call);
  ~Operation();
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;
};
/// An Operation in the build for --sanitize, and nothing in the other.
struct NoOperation {
  explicit NoOperation(Step /*step*/, const Grid* /*grid*/ = nullptr) {}
  NoOperation(Step /*step*/, const char* /*library_call*/) {}
};
using CheckedOperation = std::conditional_t<is_on, Operation, NoOperation>;

/// Within an Operation. `from` is null for a fill.
void copied(void* to, const void* from, std::size_t bytes);
/// Within an Operation: memory that a library needs to be the device's.
void library_touches(const char* start, std::size_t bytes, bool is_write);
/// Warns if a copy or fill leaves its allocation. The call then fails, as on a GPU.
void check_reach(const void* start, std::size_t bytes);
/// Memory is about to be freed by a stream or a graph, so all work that uses it must come before.
void frees_in_order(void* start, Step step);
/// The runtime hands a result to a device thread.
void written_for_device_thread(void* start, std::size_t bytes);

// Streams
/// From one of these to the other, a stream's progress is up to date and is this thread's to
/// change.
void turn_begins(CUstream_st& stream);
void turn_ends(CUstream_st& stream);
void host_waits(const Progress& progress);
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
