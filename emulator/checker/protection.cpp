#include "checker/protection.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "checker/operations.hpp"
#include "checker/regions.hpp"
#include "runtime/checker.hpp"
#include "runtime/faults.hpp"
#include "runtime/process_wide.hpp"

namespace cuweld::emulator::checker {
namespace {

struct Pages {
  const char* start = nullptr;
  const char* end = nullptr;

  [[nodiscard]] bool holds(const char* address) const { return address >= start && address < end; }
  /// Every page that it touches.
  [[nodiscard]] Pages whole(std::size_t page = getpagesize()) const {
    return {start - reinterpret_cast<std::uintptr_t>(start) % page,
            end + (page - reinterpret_cast<std::uintptr_t>(end) % page) % page};
  }
  void protect(int rights) const {
    if (start < end) {
      mprotect(const_cast<char*>(whole().start), whole().end - whole().start, rights);
    }
  }
};

struct PendingCopy {
  Pages memory;
  /// The allocation that it is in, if that has its first and last pages to itself.
  Pages allocation;
  bool is_written;
  std::uint32_t serial;
  PlaceId place;

  /// A system call fails on a protected page, with no signal. So a page is protected only if the
  /// host has no business with any of it.
  [[nodiscard]] Pages own_pages() const {
    const Pages outer = memory.whole();
    const std::size_t page = getpagesize();
    const bool owns_first = memory.start == outer.start || memory.start == allocation.start;
    const bool owns_last = memory.end == outer.end || memory.end == allocation.end;
    return {owns_first ? outer.start : outer.start + page,
            owns_last ? outer.end : outer.end - page};
  }
};

struct Guards {
  Pages device;
  std::vector<PendingCopy> copies;
  int lifted = 0;
};

Guards& guards() { return process_wide<Guards>(); }

}  // namespace

void guard_device_memory(const char* start, std::size_t bytes) {
  catch_faults_on_this_thread();
  Pages& device = guards().device;
  // In whole huge pages, which are far quicker to protect.
  const Pages added = Pages{start, start + bytes}.whole(std::size_t{2} << 20);
  device = {device.start == nullptr ? added.start : std::min(device.start, added.start),
            std::max(device.end, added.end)};
  device.protect(guards().lifted > 0 ? PROT_READ | PROT_WRITE : PROT_NONE);
}

void guard_until_done(const Region& region, const char* start, std::size_t bytes,
                      const Access& access) {
  constexpr std::size_t most_watched = 64;
  std::vector<PendingCopy>& copies = guards().copies;
  if (!copies.empty() && copies.back().serial == access.serial &&
      copies.back().memory.end == start) {
    copies.back().memory.end += bytes;
  } else if (copies.size() < most_watched) {
    // Registered memory shares its first and last pages with the program's other data.
    const Pages allocation =
        region.can_leak ? Pages{region.start, region.start + region.bytes} : Pages{};
    copies.push_back(
        {{start, start + bytes}, allocation, access.is_write != 0, access.serial, access.place});
  }
}

void lift_guards() {
  if (guards().lifted++ == 0) {
    guards().device.protect(PROT_READ | PROT_WRITE);
    std::ranges::for_each(guards().copies, [](const PendingCopy& copy) {
      copy.own_pages().protect(PROT_READ | PROT_WRITE);
    });
  }
}

void restore_guards() {
  if (--guards().lifted == 0) {
    std::erase_if(guards().copies,
                  [](const PendingCopy& copy) { return host_has_waited_for(copy.serial); });
    guards().device.protect(PROT_NONE);
    for (const bool is_written : {false, true}) {
      for (const PendingCopy& copy : guards().copies) {
        if (copy.is_written == is_written) {
          copy.own_pages().protect(is_written ? PROT_NONE : PROT_READ);
        }
      }
    }
  }
}

void check_pending_copies(const char* address, bool is_write) {
  for (const PendingCopy& copy : guards().copies) {
    if (copy.memory.holds(address) && (is_write || copy.is_written) &&
        is_new("pending", text_of(place_of_caller()))) {
      const Region* const region = region_at(address);
      report(copy.is_written
                 ? "the host uses the result of an asynchronous copy before waiting for it"
                 : "the host overwrites the source of an asynchronous copy before waiting for it",
             {text_of(place_of_caller()) + ": on the host", text_of(copy.place) + ": the copy",
              region != nullptr ? region->describe(address) : "",
              "fix: call cudaStreamSynchronize or cudaEventSynchronize first"});
    }
  }
}

bool host_faulted(const void* address) {
  const auto* const at = static_cast<const char*>(address);
  const auto lock = lock_on_host();
  if (guards().device.holds(at)) {
    const Region* const region = region_at(at) != nullptr ? region_at(at) : region_near(at);
    report("host code touches device memory",
           {text_of(place_of_caller()) + ": on the host",
            region != nullptr ? region->describe(at) : "",
            "fix: copy it with cudaMemcpy, or allocate it with cudaMallocManaged"});
    exit_if_faulty();
  }
  const Region* const region = region_at(at) != nullptr ? region_at(at) : region_near(at);
  // Only a write faults on the source of a copy.
  check_pending_copies(at, true);
  if (region == nullptr || region->kind != Region::Kind::host) {
    return false;
  }
  // The fault has been reported, and the program may go on.
  Pages{at, at + 1}.protect(PROT_READ | PROT_WRITE);
  return true;
}

}  // namespace cuweld::emulator::checker
