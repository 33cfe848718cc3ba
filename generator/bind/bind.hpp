#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace cuweld {

struct BindRequest {
  fs::path header;
  std::vector<std::string> include_folders;
  std::vector<std::string> defines;
  /// The header's name unless given.
  std::string module;
};

struct Binding {
  std::string module;
  std::string text;
  std::size_t functions = 0;
  /// What was left out or renamed, and why. The module's first comment lists it too.
  std::vector<std::string> notes;
};

/// How every module that `bind` writes begins.
inline constexpr std::string_view binding_mark = "! Written by cuweld bind";

Binding bind_header(const BindRequest& request);

}  // namespace cuweld
