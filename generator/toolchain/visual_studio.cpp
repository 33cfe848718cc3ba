#include "toolchain/visual_studio.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "support/encoding.hpp"
#include "support/environment.hpp"
#include "support/pattern.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Visual Studio's installer keeps it in a fixed place, and package managers put it on PATH.
std::optional<fs::path> find_vswhere() {
  std::vector<fs::path> places = programs_on_path("vswhere");
  places.insert(places.begin(), fs::path(environment_variable("ProgramFiles(x86)")) /
                                    R"(Microsoft Visual Studio\Installer\vswhere.exe)");
  for (const fs::path& place : places) {
    if (place.is_absolute() && is_executable(place)) {
      return place;
    }
  }
  return std::nullopt;
}

/// What a folder holds, sorted. Nothing, if there is no such folder.
std::set<fs::path> entries_of(const fs::path& folder) {
  std::error_code ignored;
  const fs::directory_iterator entries(folder, ignored);
  return {fs::begin(entries), fs::end(entries)};
}

VisualStudio read_installation(const nlohmann::json& listed) {
  VisualStudio studio;
  studio.name = fmt::format("{} {}", listed.value("displayName", "Visual Studio"),
                            listed.value("installationVersion", ""));
  studio.folder = listed.at("installationPath").get<std::string>();
  const fs::path toolset =
      studio.folder / "VC/Auxiliary/Build/Microsoft.VCToolsVersion.default.txt";
  if (fs::is_regular_file(toolset)) {
    studio.toolset = trim(SavedText(read_file(toolset)).text());
  }
  // Beside its own folder of rules, such as v170, it may have those of older versions.
  for (const fs::path& folder : entries_of(studio.folder / "MSBuild/Microsoft/VC")) {
    if (matches(folder.filename().string(), R"(^v\d+$)")) {
      studio.rules_folder = (folder / "BuildCustomizations").make_preferred();
    }
  }
  for (const fs::path& file : entries_of(studio.rules_folder)) {
    const std::string name = file.filename().string();
    if (const Match rules = search(name, R"(^CUDA (\d+\.\d+)\.props$)")) {
      studio.cuda_integrations.push_back(rules[1]);
    }
  }
  return studio;
}

}  // namespace

std::vector<VisualStudio> find_visual_studios() {
  const std::optional<fs::path> vswhere = find_vswhere();
  if (!vswhere) {
    return {};
  }
  const Outcome outcome =
      run_process({.arguments = {vswhere->string(), "-products", "*", "-prerelease", "-sort",
                                 "-format", "json", "-utf8"},
                   .time_limit = std::chrono::seconds(20)});
  const nlohmann::json listed = nlohmann::json::parse(outcome.output, nullptr, false);
  if (!listed.is_array()) {
    throw Error(vswhere->string() + " gives no list of Visual Studio's installations",
                "repair Visual Studio from the Visual Studio Installer");
  }
  std::vector<VisualStudio> studios;
  for (const nlohmann::json& installation : listed) {
    studios.push_back(read_installation(installation));
  }
  return studios;
}

std::optional<Error> missing_integration(const VisualStudio& studio, const Toolkit& toolkit) {
  const std::string release = search(toolkit.version, R"(^\d+\.\d+)")[0];
  if (has_item(studio.cuda_integrations, release)) {
    return std::nullopt;
  }
  const std::string cause =
      fmt::format("{} has no CUDA {} integration, so it cannot build solutions with that toolkit",
                  studio.name, release);
  fs::path rules = toolkit.root() / "extras/visual_studio_integration/MSBuildExtensions";
  if (fs::is_directory(rules)) {
    return Error(cause, fmt::format("as an administrator, copy the files in {} to {}",
                                    rules.make_preferred().string(), studio.rules_folder.string()));
  }
  return Error(cause,
               "run NVIDIA's installer with 'Visual Studio Integration' ticked; or do without, by "
               "working in an x64 Native Tools Command Prompt with the vs-ninja preset");
}

// Many people put cl.exe on PATH by hand, which leaves it without its headers. The plain Developer
// prompts build for x86.
bool is_in_native_tools_prompt() {
  return !programs_on_path("cl").empty() && !environment_variable("INCLUDE").empty() &&
         environment_variable("VSCMD_ARG_TGT_ARCH") != "x86";
}

}  // namespace cuweld
