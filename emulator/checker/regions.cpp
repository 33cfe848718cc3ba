#include "checker/regions.hpp"

#include <link.h>
#include <sys/mman.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "checker/protection.hpp"
#include "runtime/block.hpp"
#include "runtime/checker.hpp"
#include "runtime/device.hpp"
#include "runtime/memory.hpp"
#include "runtime/messages.hpp"
#include "runtime/process_wide.hpp"

namespace cuweld::emulator::checker {
namespace {

using Kind = Region::Kind;

struct Extent {
  const char* start = nullptr;
  const char* end = nullptr;

  void cover(const char* first, std::size_t bytes) {
    start = start == nullptr ? first : std::min(start, first);
    end = std::max(end, first + bytes);
  }
  [[nodiscard]] bool holds(const char* address) const { return address >= start && address < end; }
};

struct Regions {
  std::map<const char*, Region> by_start;
  std::array<Region*, 512> recent{};
  std::deque<const char*> freed;
  Extent symbols;
  Extent host_allocations;
  Extent registered;
  bool allows_program_data = false;
  /// Each copy of the runtime has a destructor, and only the first reports.
  bool has_finished = false;
  std::recursive_mutex mutex;
};

Regions& regions() { return process_wide<Regions>(); }

char* map_zeros(std::size_t bytes) {
  void* const start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) {
    stop_program(
        "there is no memory left for --sanitize, which needs nine times what the program allocates",
        "run it on a smaller problem");
  }
  return static_cast<char*>(start);
}

void drop_shadow(Region& region) {
  if (region.cells != nullptr) {
    munmap(std::exchange(region.cells, nullptr), region.cell_bytes);
  }
}

Region& add_region(Region region) {
  auto& all = regions().by_start;
  auto old = all.lower_bound(region.start);
  old = old != all.begin() && std::prev(old)->second.holds(region.start) ? std::prev(old) : old;
  while (old != all.end() && old->first < region.start + region.bytes) {
    drop_shadow(old->second);
    old = all.erase(old);
    regions().recent.fill(nullptr);
  }
  if (region.kind != Kind::unchecked) {
    region.cell_bytes = (region.bytes / 4 + 2) * sizeof(Cell);
    region.cells = reinterpret_cast<Cell*>(map_zeros(region.cell_bytes));
  }
  return all[region.start] = std::move(region);
}

Region& add_shared(std::size_t bytes, std::string name) {
  constexpr std::size_t margin = std::size_t{256} << 10;
  return add_region({map_zeros(bytes + 2 * margin) + margin, bytes, Kind::shared, std::move(name)});
}

struct Segment {
  const char* address;
  const char* start = nullptr;
  std::size_t bytes = 0;
  bool is_writable = false;
};

/// The part of a loaded program or library, or of this thread's own variables, that holds an
/// address.
Segment segment_at(const char* address) {
  Segment found{address};
  const auto visit = [](dl_phdr_info* module, std::size_t, void* data) {
    Segment& result = *static_cast<Segment*>(data);
    for (const auto* header = module->dlpi_phdr; header != module->dlpi_phdr + module->dlpi_phnum;
         ++header) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
      const auto* const loaded = reinterpret_cast<char*>(module->dlpi_addr + header->p_vaddr);
      const char* const start =
          header->p_type == PT_TLS ? static_cast<char*>(module->dlpi_tls_data) : loaded;
      const bool counts =
          header->p_type == PT_LOAD || header->p_type == PT_TLS || header->p_type == PT_GNU_RELRO;
      if (counts && start != nullptr && result.address >= start &&
          result.address < start + header->p_memsz) {
        result = {result.address, start, header->p_memsz,
                  header->p_type == PT_LOAD && (header->p_flags & PF_W) != 0};
      }
    }
    return static_cast<int>(result.start != nullptr);
  };
  dl_iterate_phdr(visit, &found);
  return found;
}

Region* look_up(const char* address) {
  const auto after = regions().by_start.upper_bound(address);
  return after != regions().by_start.begin() && std::prev(after)->second.holds(address)
             ? &std::prev(after)->second
             : nullptr;
}

__attribute__((destructor)) void finish() {
  const auto lock = lock_on_host();
  if (std::exchange(regions().has_finished, true)) {
    return;
  }
  std::map<std::string, std::pair<std::size_t, std::size_t>> leaks;
  for (const auto& [start, region] : regions().by_start) {
    if (region.can_leak && !region.is_freed) {
      ++leaks[text_of(region.allocated_at)].first;
      leaks[text_of(region.allocated_at)].second += region.bytes;
    }
  }
  for (const auto& [place, leak] : leaks) {
    report("leak of " + std::to_string(leak.second) + " bytes in " + std::to_string(leak.first) +
               (leak.first == 1 ? " allocation" : " allocations"),
           {"allocated at " + place}, true);
  }
  exit_if_faulty();
}

}  // namespace

std::string Region::describe(const char* address) const {
  const std::ptrdiff_t offset = address - start;
  const std::string where =
      pitch > 0 && holds(address)
          ? "byte " + std::to_string(offset % pitch) + " of a row of " + std::to_string(width) +
                " bytes in "
          : "offset " + std::to_string(offset) + " of " + std::to_string(bytes) + " bytes of ";
  return where + name + (allocated_at != 0 ? ", allocated at " + text_of(allocated_at) : "") +
         (is_freed ? ", freed at " + text_of(freed_at) : "");
}

Region* region_at(const char* address) {
  Region*& recent =
      regions().recent[reinterpret_cast<std::uintptr_t>(address) / 256 % regions().recent.size()];
  if (recent != nullptr && recent->holds(address)) {
    return recent;
  }
  Region* found = look_up(address);
  if (const Segment segment =
          found == nullptr && cuweld_on_device ? segment_at(address) : Segment{};
      segment.start != nullptr && !segment.is_writable && region_near(address) == nullptr) {
    found = &add_region({segment.start, segment.bytes});
  }
  return found != nullptr ? recent = found : nullptr;
}

const Region* region_near(const char* address) {
  const auto guard_of = [](const Region& region) -> std::ptrdiff_t {
    if (region.kind == Kind::unchecked) {
      return -1;
    }
    if (region.kind == Kind::device || region.kind == Kind::shared) {
      return 256 << 10;
    }
    // A variable, managed or not, has only the small gaps that the driver puts beside it.
    return region.can_leak ? std::ptrdiff_t{guard_bytes} : 256;
  };
  const Region* nearest = nullptr;
  std::ptrdiff_t least = PTRDIFF_MAX;
  const auto after = regions().by_start.upper_bound(address);
  for (const auto entry : {after == regions().by_start.begin() ? after : std::prev(after), after}) {
    if (entry != regions().by_start.end()) {
      const std::ptrdiff_t distance =
          std::max(entry->first - address,
                   address - entry->first - static_cast<std::ptrdiff_t>(entry->second.bytes));
      nearest = distance < least && distance <= guard_of(entry->second)
                    ? (least = distance, &entry->second)
                    : nearest;
    }
  }
  return nearest;
}

bool is_host_data(const char* address) {
  return !regions().allows_program_data || segment_at(address).start == nullptr;
}

bool is_watched_on_host(const char* address) {
  return regions().symbols.holds(address) || regions().host_allocations.holds(address) ||
         regions().registered.holds(address);
}

std::recursive_mutex& device_mutex() { return regions().mutex; }

std::unique_lock<std::recursive_mutex> lock_on_host() {
  return cuweld_on_device ? std::unique_lock<std::recursive_mutex>()
                          : std::unique_lock(device_mutex());
}

void allocated(const Allocation& allocation) {
  const auto lock = lock_on_host();
  Region region{allocation.start, allocation.bytes, Kind::device, "device memory"};
  if (allocation.is_symbol()) {
    region.kind = allocation.is_managed() ? Kind::host : Kind::symbol;
    region.name = "a __device__ or __constant__ variable";
    regions().symbols.cover(region.start, region.bytes);
  } else if (allocation.kind >= MemoryKind::managed) {
    region.kind = Kind::host;
    region.name = allocation.is_managed() ? "managed memory" : "pinned memory";
    Extent& extent = allocation.is_in_arena() ? regions().host_allocations : regions().registered;
    extent.cover(region.start, region.bytes + guard_bytes);
  } else {
    guard_device_memory(region.start, region.bytes + guard_bytes);
  }
  region.counts_as_written = region.kind != Kind::device || allocation.kind == MemoryKind::array;
  region.can_leak = allocation.is_in_arena();
  region.allocated_at = allocation.is_symbol() ? 0 : place_of_caller();
  add_region(std::move(region));
}

void released(const Allocation& allocation) {
  constexpr std::size_t most_remembered = 50000;
  const auto lock = lock_on_host();
  Region* const region = look_up(allocation.start);
  if (region == nullptr) {
    return;
  }
  drop_shadow(*region);
  region->is_freed = true;
  region->freed_at = place_of_caller();
  regions().freed.push_back(region->start);
  if (regions().freed.size() > most_remembered) {
    if (const Region* const oldest = look_up(regions().freed.front());
        oldest != nullptr && oldest->is_freed) {
      regions().by_start.erase(oldest->start);
      regions().recent.fill(nullptr);
    }
    regions().freed.pop_front();
  }
}

void pitched(const void* start, std::size_t width, std::size_t pitch) {
  const auto lock = lock_on_host();
  if (Region* const region = look_up(static_cast<const char*>(start))) {
    region->width = width;
    region->pitch = pitch;
  }
}

void allow(const void* start, std::size_t bytes) {
  if (look_up(static_cast<const char*>(start)) == nullptr) {
    add_region({static_cast<const char*>(start), bytes});
  }
}

void allow_program_data() { regions().allows_program_data = true; }

void* dynamic_shared_memory() {
  static thread_local Region* const region =
      &add_shared(most_shared_bytes, "dynamic shared memory");
  region->bytes = this_block->grid().launch.shared_bytes;
  return const_cast<char*>(region->start);
}

}  // namespace cuweld::emulator::checker

void* cuweld::emulator::guarded_shared_memory(size_t bytes, const char* name) noexcept {
  const auto lock = checker::lock_on_host();
  return const_cast<char*>(
      checker::add_shared(bytes, std::string("the shared variable ") + name).start);
}
