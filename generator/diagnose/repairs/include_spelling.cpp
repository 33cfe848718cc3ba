#include "diagnose/repairs/include_spelling.hpp"

#include <algorithm>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/reading_order.hpp"
#include "diagnose/reading/system_headers.hpp"
#include "diagnose/reading/units.hpp"
#include "diagnose/repairs/samples_headers.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

/// The old line stays for the system that it was written for.
SourceEdit choice_by_system(const SourceFile& file, const Include& include,
                            const std::string& on_linux) {
  const std::string_view line = text_of_directive(file, include);
  return {&file, line,
          fmt::format("#ifdef __linux__\n#include <{}>\n#else\n{}\n#endif", on_linux, line)};
}

/// Whether the two differ in more than their letter case and their slashes.
bool is_in_other_folder(std::string_view header, std::string_view spelling) {
  return to_lower(pattern(R"([\\/]+)").replace(trim(header), "/")) != to_lower(spelling);
}

bool uses_sdl2(const std::vector<UnitFile>& files) {
  const auto is_new_in_sdl2 = [](const NameUse& use) {
    return use.is_certain &&
           is_any_of(use.name, {"SDL_Window", "SDL_Renderer", "SDL_CreateWindow", "SDL_GLContext"});
  };
  return std::ranges::any_of(files, [&](const UnitFile& one) {
    return one.is_certain && std::ranges::any_of(one.names->uses, is_new_in_sdl2);
  });
}

/// On Windows, SDL 2 lies in whichever folder its user made. On Linux, SDL/ is that of SDL 1.
bool is_in_folder_of_sdl1(const IncludeTarget& target) {
  return target.file == nullptr && to_lower(target.spelling).starts_with("sdl/");
}

Finding about_sdl2(const SourceFile& file, const Include& include, const std::string& spelling) {
  // Only the first three letters of its headers' names are capitals.
  const std::string name = to_lower(fs::path(spelling).filename().generic_string());
  const std::string on_linux = "SDL2/" + (name.starts_with("sdl") ? "SDL" + name.substr(3) : name);
  Finding finding = about(include.text, {&file, include.line}, false);
  finding.message =
      fmt::format("the code is for SDL 2, so on Linux, {} is {}", include.text, on_linux);
  finding.fix = fmt::format("write {}, or run cuweld check --fix", on_linux);
  finding.repair.edits = {choice_by_system(file, include, on_linux)};
  return finding;
}

}  // namespace

void check_include_spelling(const Project& project, Findings& findings) {
  if (on_windows) {
    return;
  }
  const Units& units = project.units();
  const std::vector<UnitFile> files = compiled_files(units);
  const bool is_for_sdl2 = uses_sdl2(files);
  for (const UnitFile& one : files) {
    const std::vector<IncludeTarget>& targets = units.targets_in(*one.file);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Include& include = one.file->outline.includes[i];
      const std::string& spelling = targets[i].spelling;
      const Presence presence = one.names->includes[i];
      // Under an unknown condition, a header from outside may be another system's.
      const bool is_for_linux = targets[i].file != nullptr
                                    ? presence != Presence::never
                                    : one.is_certain && presence == Presence::always;
      const bool has_own_repair = targets[i].file == nullptr &&
                                  (is_windows_header(spelling) || is_samples_header(spelling));
      if (is_for_linux && is_for_sdl2 && is_in_folder_of_sdl1(targets[i])) {
        findings.push_back(about_sdl2(*one.file, include, spelling));
      } else if (is_for_linux && spelling != include.text && !has_own_repair) {
        Finding& finding =
            findings.emplace_back(about(include.text, {one.file, include.line}, false));
        finding.fix = fmt::format("write {}, or run cuweld check --fix", spelling);
        finding.repair.edits = {{one.file, include.text, spelling}};
        if (targets[i].file == nullptr && is_in_other_folder(include.text, spelling)) {
          finding.message = fmt::format("on Linux, {} is {}", include.text, spelling);
          finding.repair.edits = {choice_by_system(*one.file, include, spelling)};
        }
      }
    }
  }
}

}  // namespace cuweld
