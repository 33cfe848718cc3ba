#pragma once

#include <string>

namespace cuweld {

/// What `add kernel` must know of a kind: the [kernel] table of its template.toml, with {name} and
/// {id} filled in. docs/architecture.md describes each key.
struct KindFacts {
  enum class Api { like_the_project, c, cxx };
  enum class Fortran { if_its_target_has_it, if_any_target_has_it, always };

  std::string target = {};
  std::string fortran_target = {};
  bool guesses_target = true;
  Api api = Api::like_the_project;
  Fortran fortran = Fortran::if_its_target_has_it;
  std::string sources = {};
  std::string include_folder = {};
  std::string header_prefix = {};
  std::string tests = {};
  std::string python_stub = {};
  bool exports = false;
  bool lacks_fortran_runtime = false;

  /// cuweld laid the project out, so its symbols start with its name.
  [[nodiscard]] bool is_generated() const { return api != Api::like_the_project; }
  [[nodiscard]] bool has_python() const { return !python_stub.empty(); }
};

/// `kind` is as cuweld.toml has it. One that is not known gets the defaults.
KindFacts read_kind_facts(const std::string& kind, const std::string& project_name);

}  // namespace cuweld
