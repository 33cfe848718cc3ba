#include "toolchain/cmake.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "support/environment.hpp"
#include "support/packages.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"
#include "toolchain/visual_studio.hpp"

namespace cuweld {

Error missing_cmake() {
  return {"CMake is not on PATH",
          how_to_install(Package::cmake) +
              (on_windows ? "" : ", or pipx install cmake where that is older than 3.25")};
}

std::optional<Error> missing_compiler_in(const std::string& output) {
  const Match missing = search(output, "No CMAKE_(C|CXX|Fortran)_COMPILER could be found");
  if (!missing) {
    return std::nullopt;
  }
  static const std::map<std::string, std::pair<std::string, Package>> languages = {
      {"C", {"C", Package::c_compiler}},
      {"CXX", {"C++", Package::cxx_compiler}},
      {"Fortran", {"Fortran", Package::fortran_compiler}}};
  const auto& [language, compiler] = languages.at(missing[1]);
  return Error(fmt::format("this project needs a {} compiler, and none was found", language),
               how_to_install(compiler));
}

void prefer_ninja(std::vector<std::string>& configure, const fs::path& build_folder) {
  // Elsewhere on Windows, CMake's own choice is Visual Studio, which finds its compiler by itself.
  const bool can_work = !on_windows || is_in_native_tools_prompt();
  const bool is_new =
      has_item(configure, "--fresh") || !fs::exists(build_folder / "CMakeCache.txt");
  if (can_work && is_new && environment_variable("CMAKE_GENERATOR").empty() &&
      !programs_on_path("ninja").empty()) {
    configure.insert(configure.end(), {"-G", "Ninja"});
  }
}

void request_cmake_project(const fs::path& build_folder) {
  const fs::path queries = build_folder / ".cmake/api/v1/query/client-cuweld";
  fs::create_directories(queries);
  write_file(queries / "codemodel-v2", "");
}

ConfiguredProject read_cmake_project(const fs::path& build_folder) {
  const fs::path replies = build_folder / ".cmake/api/v1/reply";
  const auto read = [&](const fs::path& name) {
    return nlohmann::json::parse(read_file(replies / name));
  };
  fs::path newest_index;
  for (const fs::path& name : files_below(replies)) {
    newest_index = name.string().starts_with("index-") ? name : newest_index;
  }
  const std::string model =
      read(newest_index).at("reply").at("client-cuweld").at("codemodel-v2").at("jsonFile");
  const nlohmann::json configurations = read(model).at("configurations");
  const nlohmann::json* chosen = &configurations.at(0);
  for (const nlohmann::json& configuration : configurations) {
    chosen = configuration.at("name") == "Release" ? &configuration : chosen;
  }

  ConfiguredProject project{chosen->at("projects").at(0).at("name"),
                            configurations.size() > 1 ? chosen->at("name") : "",
                            {}};
  for (const nlohmann::json& entry : chosen->at("targets")) {
    const nlohmann::json target = read(entry.at("jsonFile").get<std::string>());
    const bool is_program = target.at("type") == "EXECUTABLE";
    project.targets.push_back(
        {target.at("name"), is_program, target.at("paths").at("source").get<std::string>(),
         is_program ? build_folder / target.at("artifacts").at(0).at("path").get<std::string>()
                    : "",
         target.at("type") != "UTILITY" && target.at("type") != "INTERFACE_LIBRARY"});
  }
  return project;
}

}  // namespace cuweld
