#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "scaffold/plan.hpp"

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
  /// The [kernel] keys of the team's template that the project came from.
  std::map<std::string, std::string> kernel = {};
};

std::string to_toml(const Manifest& manifest);

/// Refuses a damaged file, and one from a newer cuweld.
Manifest read_manifest(Plan& plan);

/// Gives the project's cuweld.toml this version and these files. All else in it is kept.
void update_manifest(Plan& plan, const std::map<std::string, std::string>& files);

/// The same, but the version stays, since the project's modules do.
void record_files(Plan& plan, const std::map<std::string, std::string>& files);

/// The nearest folder, from `start` upwards, that has a cuweld.toml.
std::optional<fs::path> enclosing_project(const fs::path& start);
/// The same, but throws if there is none.
fs::path find_project(const fs::path& start);

/// The same for LF and CRLF line ends, since a Windows checkout is not an edit.
std::string content_hash(std::string_view content);

}  // namespace cuweld
