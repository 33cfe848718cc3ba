#pragma once

#include <map>
#include <string>
#include <string_view>

#include "support/files.hpp"

namespace cuweld {

inline constexpr std::string_view manifest_name = "cuweld.toml";

/// What cuweld.toml records about a project.
struct Manifest {
  std::string name;
  /// A built-in kind, or "sample", "adopted" or "custom".
  std::string kind;
  std::map<std::string, std::string> variables = {};
  /// The content_hash() of each file that cuweld looks after, by path.
  std::map<std::string, std::string> files = {};
};

std::string to_toml(const Manifest& manifest);

/// Refuses a damaged file, and one from a newer cuweld.
Manifest read_manifest(const fs::path& project);

/// The project's cuweld.toml with this version and these files. All else in it is kept.
std::string updated_manifest(const fs::path& project,
                             const std::map<std::string, std::string>& files);

/// The nearest folder, from `start` upwards, that has a cuweld.toml.
fs::path find_project(const fs::path& start);

/// The same for LF and CRLF line ends, since a Windows checkout is not an edit.
std::string content_hash(std::string_view content);

}  // namespace cuweld
