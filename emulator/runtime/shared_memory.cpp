// Shared memory is scattered: each loaded module has its __shared__ variables among its
// thread-local ones, and the dynamic part is on the heap. To give it all addresses of 32 bits, each
// such area is given a run of windows, with room on both sides for an address that strays.
#include "runtime/shared_memory.hpp"

#include <link.h>

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "cuweld/address_spaces.h"
#include "runtime/block.hpp"
#include "runtime/device.hpp"
#include "runtime/messages.hpp"
#include "runtime/ptx_checker.hpp"

// The loader's own way to a module's thread-local variables. A static program has none.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" __attribute__((weak)) void* __tls_get_addr(void* module_and_offset);

namespace cuweld::emulator {
namespace {

constexpr std::size_t window_bytes = std::size_t{1} << 20;
constexpr std::size_t most_windows = 4096;
constexpr std::size_t margin_bytes = window_bytes / 4;

using Area = std::span<const char>;

std::uintptr_t as_number(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

/// The end counts too, as a pointer may rest there.
bool reaches(Area area, const void* pointer) {
  return as_number(pointer) - as_number(area.data()) <= area.size();
}

/// Grows whenever a library is loaded.
std::uint64_t count_of_loads() {
  std::uint64_t count = 0;
  const auto visit = [](dl_phdr_info* module, std::size_t, void* result) {
    *static_cast<std::uint64_t*>(result) = module->dlpi_adds;
    return 1;
  };
  dl_iterate_phdr(visit, &count);
  return count;
}

std::vector<Area> thread_local_areas() {
  struct Module {
    std::size_t id;
    void* start;
    std::size_t bytes;
  };
  std::vector<Module> modules;
  const auto visit = [](dl_phdr_info* module, std::size_t, void* result) {
    for (const auto& header : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
      if (header.p_type == PT_TLS) {
        static_cast<std::vector<Module>*>(result)->push_back(
            {module->dlpi_tls_modid, module->dlpi_tls_data, header.p_memsz});
      }
    }
    return 0;
  };
  dl_iterate_phdr(visit, &modules);

  std::vector<Area> areas;
  for (Module& module : modules) {
    // A library that was loaded later gets its area when it is first used, which is now.
    if (module.start == nullptr && __tls_get_addr != nullptr) {
      std::array<std::size_t, 2> module_and_offset = {module.id, 0};
      module.start = __tls_get_addr(module_and_offset.data());
    }
    if (module.start != nullptr) {
      areas.emplace_back(static_cast<const char*>(module.start), module.bytes);
    }
  }
  return areas;
}

/// The shared memory of the blocks that one thread of the host runs.
class SharedMemory {
 public:
  /// Has no data if the pointer is not into shared memory.
  Area area_at(const void* pointer) {
    if constexpr (checker::is_on) {
      return checker::shared_variable_at(static_cast<const char*>(pointer));
    }
    find_areas();
    const auto holds = [&](Area area) { return reaches(area, pointer); };
    const auto found = std::ranges::find_if(areas_, holds);
    return found != areas_.end() ? *found : Area();
  }

  unsigned address_of(const void* pointer) {
    const Area area = area_at(pointer);
    if (area.data() == nullptr) {
      return address_of_stray(pointer);
    }
    const auto is_same = [&](const Mapping& mapping) {
      return mapping.area.data() == area.data() && mapping.area.size() >= area.size();
    };
    const auto found = std::ranges::find_if(mappings_, is_same);
    return as_number(pointer) - (found != mappings_.end() ? found->shift : add_mapping(area));
  }

  std::uintptr_t pointer_at(unsigned address) {
    const std::size_t window = address / window_bytes;
    return window < shifts_.size() ? shifts_[window] + address : find_truncated(address);
  }

 private:
  struct Mapping {
    Area area;
    /// What is added to an address to give a pointer.
    std::uintptr_t shift;
  };

  /// No library comes or goes while a block runs.
  void find_areas() {
    if (std::exchange(checked_in_block_, this_block->serial()) == this_block->serial()) {
      return;
    }
    const std::uint64_t loads = count_of_loads();
    if (std::exchange(loads_, loads) != loads || areas_.empty()) {
      areas_ = thread_local_areas();
      areas_.emplace_back(static_cast<const char*>(dynamic_shared_memory()), most_shared_bytes);
    }
  }

  std::uintptr_t add_mapping(Area area) {
    // Under --sanitize, the dynamic part grows and shrinks from launch to launch.
    area = {area.data(), std::max(area.size(), most_shared_bytes)};
    constexpr std::uintptr_t kept_alignment = 4096;
    const std::uintptr_t first =
        as_number(area.data()) / kept_alignment * kept_alignment - margin_bytes;
    const std::uintptr_t shift = first - shifts_.size() * window_bytes;
    const std::size_t bytes = as_number(area.data()) + area.size() + margin_bytes - first;
    shifts_.insert(shifts_.end(), bytes / window_bytes + 1, shift);
    if (shifts_.size() > most_windows) {
      stop_program("the program has more shared variables than the emulator has addresses for",
                   "run fewer of its kernels in one process");
    }
    mappings_.push_back({area, shift});
    return shift;
  }

  /// Code may step outside a variable and back in. Any other pointer gets an address that faults.
  unsigned address_of_stray(const void* pointer) {
    if (!checker::is_on) {
      for (const Area area : areas_) {
        if (as_number(pointer) - as_number(area.data()) + margin_bytes <
            area.size() + 2 * margin_bytes) {
          return address_of(area.data()) + (as_number(pointer) - as_number(area.data()));
        }
      }
    }
    return 0;
  }

  /// On a GPU, the low half of a pointer to shared memory happens to work as its address.
  std::uintptr_t find_truncated(unsigned address) {
    for (const std::uintptr_t near : {as_number(dynamic_shared_memory()), as_number(&threadIdx)}) {
      const std::uintptr_t pointer = near + static_cast<int>(address - near);
      if (area_at(std::bit_cast<const void*>(pointer)).data() != nullptr) {
        return pointer;
      }
    }
    return 0;
  }

  std::vector<Area> areas_;
  std::uint64_t checked_in_block_ = 0;
  std::uint64_t loads_ = 0;
  std::vector<Mapping> mappings_;
  /// For each window. The first leads nowhere.
  std::vector<std::uintptr_t> shifts_ = {0};
};

SharedMemory& shared_memory() {
  static thread_local SharedMemory memory;
  return memory;
}

}  // namespace

bool is_shared_memory(const void* pointer) {
  return shared_memory().area_at(pointer).data() != nullptr;
}

unsigned shared_address(const void* pointer) noexcept {
  return cuweld_on_device ? shared_memory().address_of(pointer) : 0;
}

void* shared_pointer(Word address) noexcept {
  // A whole pointer works as an address on a GPU too.
  const bool is_pointer = address > UINT32_MAX || !cuweld_on_device;
  return std::bit_cast<void*>(is_pointer ? address : shared_memory().pointer_at(address));
}

}  // namespace cuweld::emulator
