#include "diagnose/repairs/ported_headers.hpp"

#include "diagnose/analysis.hpp"
#include "diagnose/reading/system_headers.hpp"

namespace cuweld {
namespace {

/// Empty if the file is not named as one of POSIX's headers.
std::string posix_name_of(const SourceFile& file) {
  return search(file.path, R"((?:^|/)((?:dirent|unistd|pthread|getopt|sys/time)\.h)$)")[1];
}

}  // namespace

bool is_port_to_windows(const Units& units, const SourceFile& file) {
  if (posix_name_of(file).empty()) {
    return false;
  }
  const std::vector<Include>& includes = file.outline.includes;
  for (std::size_t i = 0; i < includes.size(); ++i) {
    if (is_windows_header(includes[i].text) &&
        units.names_in(file).includes[i] == Presence::always) {
      return true;
    }
  }
  return false;
}

Finding about_port(const SourceFile& port) {
  const std::string name = posix_name_of(port);
  Finding finding = about(name, {&port, 1}, false);
  finding.message = fmt::format("this {} is for Windows, and hides the system's", name);
  finding.fix = "keep it off the search path outside Windows, or run cuweld check --fix";
  const std::string_view text = port.text();

  finding.repair.edits = {
      insertion_before(port, text,
                       fmt::format("#ifndef _WIN32\n#include_next <{}>\n#else\n", name)),
      insertion_after(port, text, text.ends_with('\n') ? "#endif\n" : "\n#endif\n")};
  return finding;
}

}  // namespace cuweld
