#pragma once

#include <string>

#include "scaffold/manifest.hpp"

namespace cuweld {

class TomlFile;

/// What `add kernel` must know of a project: the [kernel] table of its kind's template.toml, and
/// over that the one in its cuweld.toml. docs/templates.md describes each key.
struct KindFacts {
  enum class Api { like_the_project, c, cxx };
  enum class Fortran { if_it_uses_the_target, if_any_target_has_it, always };

  std::string target = {};
  std::string fortran_target = {};
  bool guesses_target = true;
  Api api = Api::like_the_project;
  Fortran fortran = Fortran::if_it_uses_the_target;
  std::string sources = {};
  std::string include_folder = {};
  std::string header_prefix = {};
  std::string tests = {};
  std::string python_stub = {};
  bool exports = false;

  /// cuweld laid the project out, so its symbols start with its name.
  [[nodiscard]] bool is_generated() const { return api != Api::like_the_project; }
  [[nodiscard]] bool has_python() const { return !python_stub.empty(); }
};

/// The file's [kernel] table, with true and false as text. Throws at a key or value that it cannot
/// have.
std::map<std::string, std::string> read_kernel_keys(const TomlFile& file);

/// A kind that is not known gets the defaults.
KindFacts read_kind_facts(const Manifest& manifest);

}  // namespace cuweld
