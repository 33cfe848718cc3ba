#include "driver/c_library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "driver/host_tools.hpp"

namespace cuweld::driver {
namespace {

struct Redirection {
  /// How code calls it.
  std::string_view word;
  std::string_view symbol;
  std::string_view replacement;
};

constexpr std::array device_library = std::to_array<Redirection>({
    {"printf", "printf", "cuweld_printf"},
    // With _FORTIFY_SOURCE, as on Ubuntu, printf is an inline function or a macro that calls this.
    {"printf", "__printf_chk", "cuweld_checked_printf"},
    {"malloc", "malloc", "cuweld_malloc"},
    {"free", "free", "cuweld_free"},
    {"clock", "clock", "cuweld_clock"},
    {"__assert_fail", "__assert_fail", "cuweld_assert_fail"},
    {"new", "_Znwm", "cuweld_new"},
    {"new", "_Znam", "cuweld_new"},
    {"new", "_ZdlPv", "cuweld_delete"},
    {"new", "_ZdlPvm", "cuweld_delete"},
    {"new", "_ZdaPv", "cuweld_delete"},
    {"new", "_ZdaPvm", "cuweld_delete"},
});

/// The calls that none of the checker's hooks cover.
constexpr std::array checked_library =
    std::to_array<std::string_view>({"memcpy", "memmove", "memset"});

/// Whether the program has an operator new or delete of its own, outside any class.
bool replaces_operator_new(const Preprocessed& file) {
  const Tokens& tokens = file.tokens();
  for (Index at = 0; at < tokens.size(); at = tokens.after(at)) {
    if (tokens[at] == "operator" && tokens.is_any(at + 1, "new delete") &&
        file.origin_of(at) == Origin::user) {
      return true;
    }
  }
  return false;
}

std::string redirect(std::string_view symbol, std::string_view replacement) {
  return fmt::format("asm(\".set {}, {}\");\n", symbol, replacement);
}

}  // namespace

// The checker's `new` gives the device's own memory, so any file may have to take that back.
LibraryCalls::LibraryCalls() {
  if (is_checking()) {
    note("new");
  }
}

void LibraryCalls::note(std::string_view word) {
  if (word == "delete") {
    word = "new";
  } else if (word == "__printf_chk") {
    word = "printf";
  }
  if (std::ranges::find(device_library, word, &Redirection::word) != device_library.end()) {
    used_.insert(word);
  }
}

std::string LibraryCalls::redirections(const Preprocessed& file) const {
  std::string text;
  for (const Redirection& row : device_library) {
    if (used_.contains(row.word) && (row.word != "new" || !replaces_operator_new(file))) {
      text += redirect(row.symbol, row.replacement);
    }
  }
  if (is_checking()) {
    for (const std::string_view name : checked_library) {
      text += redirect(name, fmt::format("__tsan_{}", name));
    }
  }
  return text.empty() ? text : "\n" + text;
}

Words LibraryCalls::flags(bool is_clang) const {
  Words flags;
  for (const Redirection& row : device_library) {
    if (used_.contains(row.word) && row.word != "new") {
      flags.push_back(fmt::format("-fno-builtin-{}", row.symbol));
    }
  }
  if (is_checking()) {
    for (const std::string_view name : checked_library) {
      flags.push_back(fmt::format("-fno-builtin-{}", name));
    }
  }
  // When the device's heap is full, new gives null.
  if (used_.contains("new") && !is_clang) {
    flags.emplace_back("-fcheck-new");
  }
  return flags;
}

}  // namespace cuweld::driver
