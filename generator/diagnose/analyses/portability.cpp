// Code that was written for Windows, or for headers that included more than today's.

#include "diagnose/analysis.hpp"
#include "diagnose/repairs/include_spelling.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "diagnose/repairs/missing_headers.hpp"
#include "diagnose/repairs/name_clashes.hpp"
#include "diagnose/repairs/outdated_cxx.hpp"
#include "diagnose/repairs/string_bytes.hpp"
#include "diagnose/repairs/windows_code.hpp"

namespace cuweld {

std::vector<Analysis> portability_analyses() {
  return {
      {.id = "header-missing", .check = check_missing_headers, .has_many_subjects = true},
      {.id = "include-misspelt", .check = check_include_spelling, .has_many_subjects = true},
      {.id = "microsoft-dialect", .check = check_microsoft_dialect, .has_many_subjects = true},
      {.id = "name-clash", .check = check_name_clashes, .has_many_subjects = true},
      {.id = "outdated-cxx", .check = check_outdated_cxx, .has_many_subjects = true},
      {.id = "source-encoding", .check = check_string_bytes, .has_many_subjects = true},
      {.id = "platform-specific-code", .check = check_windows_code, .has_many_subjects = true},
  };
}

}  // namespace cuweld
