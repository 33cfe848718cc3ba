#include "runtime/arena.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace cuweld::emulator {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

char* next_huge_page(char* at) { return at + (-reinterpret_cast<std::uintptr_t>(at) % huge_page); }

}  // namespace

Arena::Arena(std::size_t bytes) {
  // Under a limit on address space, make do with less.
  for (; bytes >= huge_page; bytes /= 2) {
    void* const start = mmap(nullptr, bytes + 3 * huge_page, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start != MAP_FAILED) {
      madvise(start, bytes, MADV_HUGEPAGE);
      madvise(start, bytes, MADV_DONTDUMP);
      free_[next_huge_page(static_cast<char*>(start)) + huge_page] = bytes;
      return;
    }
  }
}

char* Arena::take(std::size_t bytes) {
  bytes = rounded(bytes);
  const auto gap = std::find_if(free_.begin(), free_.end(),
                                [&](const auto& entry) { return entry.second >= bytes; });
  if (gap == free_.end()) {
    const std::map<char*, std::size_t> retired = std::exchange(retired_, {});
    for (const auto& [piece, size] : retired) {
      give_back(piece, size);
    }
    return retired.empty() ? nullptr : take(bytes);
  }
  const auto [piece, size] = *gap;
  free_.erase(gap);
  if (size > bytes) {
    free_[piece + bytes] = size - bytes;
  }
  return piece;
}

void Arena::retire(char* piece, std::size_t bytes) {
  madvise(piece, bytes, MADV_DONTNEED);
  retired_[piece] = bytes;
}

void Arena::give_back(char* piece, std::size_t bytes) {
  bytes = rounded(bytes);
  if (bytes >= 16 * huge_page) {
    madvise(next_huge_page(piece), (bytes - huge_page) / huge_page * huge_page, MADV_DONTNEED);
  }
  if (const auto after = free_.find(piece + bytes); after != free_.end()) {
    bytes += after->second;
    free_.erase(after);
  }
  const auto placed = free_.emplace(piece, bytes).first;
  if (placed != free_.begin() && std::prev(placed)->first + std::prev(placed)->second == piece) {
    std::prev(placed)->second += bytes;
    free_.erase(placed);
  }
}

}  // namespace cuweld::emulator
