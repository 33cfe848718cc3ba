#pragma once

#include <atomic>
#include <initializer_list>
#include <map>
#include <mutex>
#include <optional>

#include "driver_types.h"
#include "runtime/arena.hpp"

namespace cuweld::emulator {

enum class MemoryKind {
  device,
  pooled,
  /// Addresses that a graph has reserved, with or without memory behind them.
  graph,
  device_heap,
  array,
  device_symbol,
  managed,
  managed_symbol,
  pinned,
  registered
};

struct Allocation {
  char* start;
  std::size_t bytes;
  MemoryKind kind;
  /// What cudaHostAlloc was given.
  unsigned flags = 0;

  [[nodiscard]] bool is_on_host() const { return kind >= MemoryKind::pinned; }
  [[nodiscard]] bool is_managed() const {
    return kind == MemoryKind::managed || kind == MemoryKind::managed_symbol;
  }
  [[nodiscard]] bool is_symbol() const {
    return kind == MemoryKind::device_symbol || kind == MemoryKind::managed_symbol;
  }
  [[nodiscard]] bool is_in_arena() const { return !is_symbol() && kind != MemoryKind::registered; }
  [[nodiscard]] std::size_t bytes_from(const void* pointer) const {
    return start + bytes - static_cast<const char*>(pointer);
  }
};

/// All the memory that the device knows of.
class Memory {
 public:
  Memory();

  /// Null if there is no room.
  void* allocate(std::size_t bytes, MemoryKind kind, unsigned flags = 0);
  /// Addresses for a graph. They count as used only from occupy(), which can fail, until vacate().
  char* reserve(std::size_t bytes);
  bool occupy(char* start, std::size_t bytes);
  void vacate(char* start, std::size_t bytes);
  /// Adds memory that the program owns. False if some of it is known already.
  bool add(const Allocation& allocation);
  /// False unless an allocation of one of these kinds starts at `pointer`.
  bool release(const void* pointer, std::initializer_list<MemoryKind> kinds);
  /// For cudaDeviceReset, which spares variables and what streams and graphs have allocated.
  void release_all();

  /// The allocation that `pointer` points into.
  std::optional<Allocation> find(const void* pointer) const;
  /// The variable at `symbol`, which is to be used up to `bytes`.
  std::optional<Allocation> find_symbol(const void* symbol, std::size_t bytes);
  std::size_t free_device_bytes() const;

  /// Whether any allocation has been too large for the QuickIndex of cuweld/loops.h.
  bool has_had_huge_allocation() const { return has_had_huge_allocation_; }

  /// From now on, find_symbol() takes any address in the program's data for a variable.
  void allow_unlisted_symbols() { has_unlisted_symbols_ = true; }

 private:
  using Table = std::map<const char*, Allocation>;
  void insert(const Allocation& allocation);
  Table::iterator remove(Table::iterator entry);
  Arena& arena_for(MemoryKind kind) {
    return kind < MemoryKind::managed ? device_arena_ : host_arena_;
  }
  std::size_t& bytes_used_by(MemoryKind kind);

  mutable std::mutex mutex_;
  Table allocations_;
  Arena device_arena_;
  Arena host_arena_;
  std::size_t device_bytes_ = 0;
  std::size_t heap_bytes_ = 0;
  std::size_t host_bytes_ = 0;
  bool has_unlisted_symbols_ = false;
  std::atomic<bool> has_had_huge_allocation_ = false;
};

Memory& memory();

/// The body of cudaMalloc and its kin. api_memory.cpp defines it.
cudaError_t allocate(void** result, std::size_t bytes, MemoryKind kind, unsigned flags = 0);

}  // namespace cuweld::emulator
