#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <string>

#include "checker/report.hpp"

namespace cuweld::emulator::checker {

/// One access to a word of memory.
struct Access {
  /// Numbers every block of every launch, and every copy, from 1. 0 is no access.
  std::uint32_t serial;
  PlaceId place;
  std::uint16_t thread : 10;
  /// Which of the word's four bytes.
  std::uint16_t bytes : 4;
  std::uint16_t is_write : 1;
  std::uint16_t is_atomic : 1;
};

/// The shadow of four bytes. Its size is what keeps memory within ten times the program's.
struct Cell {
  static constexpr unsigned time_bits = 20;
  static constexpr std::uint64_t last_time = (1U << time_bits) - 1;

  std::array<Access, 3> accesses;
  /// For each access its block's time, and above those the bytes that have been written.
  std::uint64_t packed;

  [[nodiscard]] std::uint32_t time(unsigned slot) const {
    return packed >> slot * time_bits & last_time;
  }
  void set_time(unsigned slot, std::uint64_t time) {
    packed = (packed & ~(last_time << slot * time_bits)) | time << slot * time_bits;
  }
  [[nodiscard]] unsigned written() const { return packed >> 60; }
  void set_written(std::uint64_t bytes, std::uint64_t which) {
    packed = (packed & ~(which << 60)) | (bytes & which) << 60;
  }
};
static_assert(sizeof(Cell) == 32);

/// A stretch of memory that device code may use.
struct Region {
  enum class Kind : std::uint8_t { unchecked, device, symbol, host, shared };

  const char* start;
  std::size_t bytes;
  Kind kind = Kind::unchecked;
  /// Such as "device memory" or "the shared variable tile".
  std::string name = {};
  Cell* cells = nullptr;
  std::size_t cell_bytes = 0;
  /// It starts with values, or the host can write it unseen.
  bool counts_as_written = false;
  bool is_freed = false;
  bool can_leak = false;
  std::size_t width = 0;
  std::size_t pitch = 0;
  PlaceId allocated_at = 0;
  PlaceId freed_at = 0;

  [[nodiscard]] bool holds(const char* address) const {
    return static_cast<std::size_t>(address - start) < bytes;
  }
  /// Where an address lies in it, and where it came from.
  [[nodiscard]] std::string describe(const char* address) const;
};

/// Null if no region holds the address.
Region* region_at(const char* address);
/// The region whose guard the address falls in, or null.
const Region* region_near(const char* address);
/// Whether it is a global variable of the program that device code has no business with.
bool is_host_data(const char* address);
/// A quick test for device variables, and for managed and pinned memory.
bool is_watched_on_host(const char* address);

/// Held by the host's thread that uses the device or the checker's tables.
std::recursive_mutex& device_mutex();
/// Kernels run while their launcher holds it.
std::unique_lock<std::recursive_mutex> lock_on_host();

}  // namespace cuweld::emulator::checker
