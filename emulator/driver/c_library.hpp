#pragma once

#include <set>
#include <string>
#include <string_view>

#include "driver/options.hpp"
#include "driver/preprocessed.hpp"

namespace cuweld::driver {

/// Device code has a printf, a heap, a clock and an assert of its own. Calls are sent there by the
/// names of their symbols, and not by their text, so a member or an overload that is merely called
/// `free` is left alone. On the host, the runtime's functions do what the C library's do.
class LibraryCalls {
 public:
  LibraryCalls();

  /// Called for each word of device code.
  void note(std::string_view word);

  [[nodiscard]] bool redirects_new() const { return used_.contains("new"); }
  /// To be added to the end of the file.
  [[nodiscard]] std::string redirections(const Preprocessed& file) const;
  /// Keep the host compiler from putting other calls in their place, such as puts for printf.
  [[nodiscard]] Words flags(bool is_clang) const;

 private:
  std::set<std::string_view> used_;
};

}  // namespace cuweld::driver
