#pragma once

#include <cstddef>
#include <map>

namespace cuweld::emulator {

/// One stretch of address space, handed out in pieces. As on a GPU, a small overrun lands in
/// mapped memory and does not crash.
class Arena {
 public:
  explicit Arena(std::size_t bytes);

  /// Null if there is no room. Pieces are aligned to `granule`.
  char* take(std::size_t bytes);
  void give_back(char* piece, std::size_t bytes);
  /// Gives back its memory now, and its addresses only when no others are left.
  void retire(char* piece, std::size_t bytes);

  static constexpr std::size_t granule = 512;
  static constexpr std::size_t rounded(std::size_t bytes) {
    return (bytes + granule - 1) / granule * granule;
  }

 private:
  std::map<char*, std::size_t> free_;
  std::map<char*, std::size_t> retired_;
};

}  // namespace cuweld::emulator
