#include "runtime/memory.hpp"

#include <dlfcn.h>

#include <algorithm>

#include "cuweld/kernel.h"
#include "runtime/device.hpp"
#include "runtime/first_values.hpp"
#include "runtime/process_wide.hpp"

#ifdef CUWELD_CHECKER
#include "checker/regions.hpp"
#endif
#include "runtime/checker.hpp"

namespace cuweld::emulator {

namespace {

std::size_t room_for(std::size_t bytes) {
  return checker::is_on ? (bytes / checker::guard_bytes + 2) * checker::guard_bytes : bytes;
}

/// The checker's lock comes before the table's, as it does in a copy.
[[nodiscard]] auto lock_checker() {
#ifdef CUWELD_CHECKER
  return checker::lock_on_host();
#else
  return std::unique_lock<std::mutex>();
#endif
}

}  // namespace

// Twice the room, so that gaps between allocations do not make the device seem full.
Memory::Memory()
    : device_arena_(2 * properties().totalGlobalMem),
      host_arena_(2 * properties().totalGlobalMem) {}

std::size_t& Memory::bytes_used_by(MemoryKind kind) {
  if (kind == MemoryKind::device_heap) {
    return heap_bytes_;
  }
  return kind < MemoryKind::managed ? device_bytes_ : host_bytes_;
}

void Memory::insert(const Allocation& allocation) {
  constexpr std::size_t huge_bytes = std::size_t{2047} << 20;
  allocations_[allocation.start] = allocation;
  if (allocation.bytes >= huge_bytes) {
    has_had_huge_allocation_ = true;
  }
}

void* Memory::allocate(std::size_t bytes, MemoryKind kind, unsigned flags) {
  std::size_t limit = properties().totalGlobalMem * (kind < MemoryKind::managed ? 1 : 2);
  limit =
      kind == MemoryKind::device_heap ? settings().limits[cudaLimitMallocHeapSize].load() : limit;
  const auto checker_lock = lock_checker();
  const std::scoped_lock lock(mutex_);
  std::size_t& used = bytes_used_by(kind);
  char* const start = bytes > 0 && bytes <= limit && used <= limit - bytes
                          ? arena_for(kind).take(room_for(bytes))
                          : nullptr;
  if (start != nullptr) {
    used += bytes;
    insert({start, bytes, kind, flags});
    if constexpr (checker::is_on) {
      checker::allocated(allocations_[start]);
    }
  }
  return start;
}

char* Memory::reserve(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  char* const start =
      bytes <= properties().totalGlobalMem ? device_arena_.take(room_for(bytes)) : nullptr;
  if (start != nullptr) {
    insert({start, bytes, MemoryKind::graph});
  }
  return start;
}

bool Memory::occupy([[maybe_unused]] char* start, std::size_t bytes) {
  const auto checker_lock = lock_checker();
  const std::scoped_lock lock(mutex_);
  if (bytes > properties().totalGlobalMem - device_bytes_) {
    return false;
  }
  device_bytes_ += bytes;
  if constexpr (checker::is_on) {
    checker::allocated({start, bytes, MemoryKind::graph});
  }
  return true;
}

void Memory::vacate([[maybe_unused]] char* start, std::size_t bytes) {
  const auto checker_lock = lock_checker();
  const std::scoped_lock lock(mutex_);
  device_bytes_ -= bytes;
  if constexpr (checker::is_on) {
    checker::released({start, bytes, MemoryKind::graph});
  }
}

bool Memory::add(const Allocation& allocation) {
  const auto checker_lock = lock_checker();
  const std::scoped_lock lock(mutex_);
  const auto after = allocations_.lower_bound(allocation.start + allocation.bytes);
  if (after != allocations_.begin() &&
      std::prev(after)->first + std::prev(after)->second.bytes > allocation.start) {
    return false;
  }
  if constexpr (checker::is_on) {
    checker::allocated(allocation);
  }
  const bool is_new = !allocations_.contains(allocation.start);
  if (is_new) {
    insert(allocation);
  }
  return is_new;
}

Memory::Table::iterator Memory::remove(Table::iterator entry) {
  const Allocation& allocation = entry->second;
  // A graph's memory has been vacated by now.
  const bool is_occupied = allocation.kind != MemoryKind::graph;
  if constexpr (checker::is_on) {
    if (is_occupied) {
      checker::released(allocation);
    }
  }
  if (allocation.is_in_arena()) {
    bytes_used_by(allocation.kind) -= is_occupied ? allocation.bytes : 0;
    Arena& arena = arena_for(allocation.kind);
    if (checker::is_on) {
      // Freed addresses are not used again soon, so that the checker can tell a use after free.
      arena.retire(allocation.start, room_for(allocation.bytes));
    } else {
      arena.give_back(allocation.start, allocation.bytes);
    }
  }
  return allocations_.erase(entry);
}

bool Memory::release(const void* pointer, std::initializer_list<MemoryKind> kinds) {
  const auto checker_lock = lock_checker();
  const std::scoped_lock lock(mutex_);
  const auto entry = allocations_.find(static_cast<const char*>(pointer));
  if (entry == allocations_.end() ||
      std::find(kinds.begin(), kinds.end(), entry->second.kind) == kinds.end()) {
    return false;
  }
  remove(entry);
  return true;
}

void Memory::release_all() {
  const auto checker_lock = lock_checker();
  const std::scoped_lock lock(mutex_);
  for (auto entry = allocations_.begin(); entry != allocations_.end();) {
    const MemoryKind kind = entry->second.kind;
    const bool is_spared =
        entry->second.is_symbol() || kind == MemoryKind::pooled || kind == MemoryKind::graph;
    entry = is_spared ? std::next(entry) : remove(entry);
  }
}

std::optional<Allocation> Memory::find(const void* pointer) const {
  const std::scoped_lock lock(mutex_);
  const auto after = allocations_.upper_bound(static_cast<const char*>(pointer));
  if (after == allocations_.begin() ||
      std::prev(after)->first + std::prev(after)->second.bytes <= pointer) {
    return std::nullopt;
  }
  return std::prev(after)->second;
}

std::optional<Allocation> Memory::find_symbol(const void* symbol, std::size_t bytes) {
  const std::optional<Allocation> found = find(symbol);
  if (Dl_info library; !found && has_unlisted_symbols_ && dladdr(symbol, &library) != 0) {
    return Allocation{static_cast<char*>(const_cast<void*>(symbol)), bytes,
                      MemoryKind::device_symbol};
  }
  return found && found->is_symbol() && found->start == symbol ? found : std::nullopt;
}

std::size_t Memory::free_device_bytes() const {
  const std::scoped_lock lock(mutex_);
  return properties().totalGlobalMem - device_bytes_;
}

Memory& memory() { return process_wide<Memory>(); }

bool register_symbol(const volatile void* address, size_t bytes, bool managed) noexcept {
  if (address == nullptr) {
    memory().allow_unlisted_symbols();
    if constexpr (checker::is_on) {
      checker::allow_program_data();
    }

    return true;
  }
  auto* const start = static_cast<char*>(const_cast<void*>(address));
  const bool is_new = memory().add(
      {start, bytes, managed ? MemoryKind::managed_symbol : MemoryKind::device_symbol});
  if (is_new && !managed) {
    remember_first_value(start, bytes);
  }
  return is_new;
}

}  // namespace cuweld::emulator
