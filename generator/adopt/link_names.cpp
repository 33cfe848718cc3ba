#include "adopt/link_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct FormerName {
  std::string_view names;
  /// $1 stands for the pattern's group.
  std::string_view successor;
};

constexpr std::array former_names = std::to_array<FormerName>({
    {R"(^(boost_\w+)-(?:\w+-)?mt\b.*)", "$1"},
    {"^boost_signals$", ""},
    {"^opencv_(?:gpu|nonfree|legacy|contrib|ocl|ts)$", ""},
    {"^(png)1[2-5]$", "$1"},
    // Debian's BLAS has the C interface in it.
    {"^(?:c|f77|ptc|ptf77)(blas)$", "$1"},
    {"^atlas$", ""},
    {"^lua$", "lua5.4"},
    // The C library of Linux has iconv in it.
    {"^iconv$", ""},
});

bool is_library_installed(const std::string& name) {
  constexpr std::array folders = {"/usr/lib", "/usr/lib64", "/usr/lib/x86_64-linux-gnu",
                                  "/usr/lib/aarch64-linux-gnu", "/usr/local/lib"};
  return std::ranges::any_of(folders, [&](const char* folder) {
    return is_present(fmt::format("{}/lib{}.so", folder, name)) ||
           is_present(fmt::format("{}/lib{}.a", folder, name));
  });
}

}  // namespace

bool is_name_for_windows(const std::string& item) {
  return matches(item, R"((?ix) \.(lib|dll|dll\.a)$ | ^(-l)? (
      (opengl|glu|glut|glew)(32|64)s?d? | glfw3dll | freeglut\w* | opencv_[a-z0-9]+\d{3}d?
    | (kernel|user|gdi|shell|ole|oleaut|advapi|comdlg|comctl|imm|wsock|ws2_|mingw)32
    | winmm | psapi | shlwapi | legacy_stdio_definitions ) $)");
}

std::optional<std::string> successor_of_link_name(const std::string& name) {
  for (const FormerName& row : former_names) {
    const Match found = search(name, row.names);
    if (found && !on_windows && !is_library_installed(name)) {
      return row.successor.empty() ? "" : replace_all(row.successor, "$1", found[1]);
    }
  }
  return std::nullopt;
}

}  // namespace cuweld
