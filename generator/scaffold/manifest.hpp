#pragma once

#include <map>
#include <string>
#include <string_view>

namespace cuweld {

inline constexpr std::string_view manifest_name = "cuweld.toml";

/// What cuweld.toml records about a project.
struct Manifest {
  std::string name;
  std::string kind;
  std::map<std::string, std::string> variables;
  /// The content_hash() of each file that cuweld looks after, by path.
  std::map<std::string, std::string> files;
};

std::string to_toml(const Manifest& manifest);

/// The same for LF and CRLF line ends, since a Windows checkout is not an edit.
std::string content_hash(std::string_view content);

}  // namespace cuweld
