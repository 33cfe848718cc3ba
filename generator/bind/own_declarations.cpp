#include "bind/own_declarations.hpp"

#include <set>

#include "support/files.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

std::string file_included_by(CXCursor inclusion) {
  return text_of(CUWELD_CLANG(getFileName)(CUWELD_CLANG(getIncludedFile)(inclusion)));
}

/// On Windows the system's headers have no one place, so clang is asked. It says the same of those
/// that it found in the header's folder or the one above, which are searched last.
bool includes_the_systems(const ParsedHeader& parsed, CXCursor inclusion, const fs::path& folder) {
  const std::string file = file_included_by(inclusion);
  if (!on_windows) {
    return file.starts_with("/usr/");
  }
  const std::string name = name_of(inclusion);
  return parsed.includes_system_header(inclusion) && file != folder / name &&
         file != folder.parent_path() / name;
}

/// `folder` is that of the header which is being bound.
bool includes_own_header(const ParsedHeader& parsed, CXCursor inclusion, const fs::path& folder,
                         const std::string& toolkit_folder) {
  const fs::path file = file_included_by(inclusion);
  const bool is_foreign =
      includes_the_systems(parsed, inclusion, folder) || is_inside(file, toolkit_folder);
  const bool is_quoted = parsed.tokens_of(inclusion).back().ends_with('"');
  if (is_quoted) {
    return is_inside(file, folder) || !is_foreign;
  }
  const bool is_in_a_toolkit = fs::exists(file.parent_path() / "driver_types.h");
  return !is_foreign && !is_in_a_toolkit;
}

}  // namespace

std::vector<CXCursor> own_declarations(const ParsedHeader& parsed, const std::string& header,
                                       const std::string& toolkit_folder) {
  std::set<std::string> own_files = {header};
  std::vector<CXCursor> declarations;
  for (const CXCursor cursor : parsed.declarations()) {
    if (!own_files.contains(file_of(cursor))) {
      continue;
    }
    if (cursor.kind != CXCursor_InclusionDirective) {
      declarations.push_back(cursor);
    } else if (includes_own_header(parsed, cursor, fs::path(header).parent_path(),
                                   toolkit_folder)) {
      own_files.insert(file_included_by(cursor));
    }
  }
  return declarations;
}

}  // namespace cuweld
