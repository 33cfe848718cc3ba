// Writes a build as the CMakeLists.txt files that a person would.

#include <fmt/format.h>

#include "adopt/cmake_text.hpp"
#include "adopt/gpu_file_text.hpp"
#include "adopt/suites.hpp"
#include "adopt/target_text.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool has_language(const PortedBuild& build, Language language) {
  return std::ranges::any_of(build.targets,
                             [&](const PortedTarget& target) { return target.has(language); });
}

std::string opening_lines(const PortedBuild& build, const std::string& project) {
  return fmt::format(
      "cmake_minimum_required(VERSION 3.25...4.5)\nproject({} LANGUAGES {}CXX{})\n\n"
      "include(cmake/cuweld/Cuweld.cmake)\ncuweld_enable_cuda()\n{}",
      project, has_language(build, Language::c) ? "C " : "",
      has_language(build, Language::fortran) ? " Fortran" : "",
      build.tests.empty() ? "" : "enable_testing()\n");
}

/// A comment names what to install, since CMake's own message does not.
std::string find_commands(const std::set<const HostLibrary*>& packages, std::string_view indent) {
  std::map<std::string_view, std::vector<std::string_view>> to_install;
  for (const HostLibrary* const package : packages) {
    std::vector<std::string_view>& names = to_install[package->package];
    if (!package->debian_package.empty()) {
      add_once(names, package->debian_package);
    }
  }
  std::string text;
  for (const auto& [arguments, names] : to_install) {
    const std::string comment = fmt::format("Debian and Ubuntu: {}", fmt::join(names, " "));
    if (arguments.empty()) {
      text += fmt::format("{}# Also needed. {}\n", indent, comment);
    } else {
      text += fmt::format("{}{}{}\n", indent,
                          fmt::join(lines_that_find(arguments), fmt::format("\n{}", indent)),
                          names.empty() ? "" : " # " + comment);
    }
  }
  return text;
}

std::string package_commands(const PortedBuild& build) {
  std::set<const HostLibrary*> everywhere;
  for (const PortedTarget& target : build.targets) {
    everywhere.insert(target.packages.begin(), target.packages.end());
  }
  std::erase_if(everywhere, [&](const HostLibrary* package) {
    return build.packages_not_for_windows.contains(package);
  });
  const std::string elsewhere = find_commands(build.packages_not_for_windows, "  ");
  if (!contains(elsewhere, "find_package")) {
    return find_commands(everywhere, "") + find_commands(build.packages_not_for_windows, "");
  }
  return find_commands(everywhere, "") + "if(NOT WIN32)\n" + elsewhere + "endif()\n";
}

std::string commands_for_linux(const PortedBuild& build) {
  if (build.lines_for_linux.empty()) {
    return {};
  }
  return fmt::format("if(NOT WIN32)\n  {}\nendif()\n", fmt::join(build.lines_for_linux, "\n  "));
}

/// Sets each standard that all targets with that language have.
std::string standard_commands(ListsLayout& layout) {
  std::string text;
  for (const Language language : {Language::c, Language::cxx, Language::cuda}) {
    std::set<std::string> standards;
    for (const PortedTarget& target : layout.build.targets) {
      if (target.has(language) || would_spread_to_cuda(target, language)) {
        standards.insert(shared_standard(target, language));
      }
    }
    if (standards.size() == 1) {
      layout.with_shared_standard.insert(language);
      for (const auto& [property, value] : standard_properties(language, *standards.begin())) {
        text += fmt::format("set(CMAKE_{} {})\n", property, value);
      }
    }
  }
  return text;
}

CompileProperties take_shared_by(ListsLayout& layout, const std::vector<std::size_t>& targets) {
  std::vector<CompileProperties*> all;
  all.reserve(targets.size());
  for (const std::size_t index : targets) {
    all.push_back(&layout.properties[index].own);
  }
  return take_shared(all);
}

/// nvcc cannot build in a folder with some signs in its name, so that gets a plainer one.
std::string subdirectory_command(const std::string& folder, std::set<std::string>& taken) {
  std::string build_folder = pattern(R"([^\w./+-]+)").replace(folder, "_");
  if (build_folder == folder) {
    return fmt::format("add_subdirectory({})\n", folder);
  }
  while (!taken.insert(build_folder).second) {
    build_folder += "_";
  }
  return fmt::format("add_subdirectory({} {})\n", cmake_quoted(folder), build_folder);
}

std::string as_paragraphs(std::vector<std::string> paragraphs) {
  std::erase(paragraphs, "");
  return fmt::format("{}", fmt::join(paragraphs, "\n"));
}

std::string commands_of(const ListsLayout& layout, const std::vector<std::size_t>& targets) {
  std::vector<std::string> paragraphs;
  paragraphs.reserve(targets.size());
  for (const std::size_t index : targets) {
    paragraphs.push_back(target_commands(layout, index));
  }
  return as_paragraphs(paragraphs);
}

}  // namespace

FileSet write_cmake_lists(const PortedBuild& build, const SourceTree& tree, const std::string& name,
                          const IsOurs& is_ours) {
  const std::vector<std::string> homes = homes_of_targets(build, tree, is_ours);
  ListsLayout layout{build, homes, name_targets(build, homes), {}};
  std::vector<std::size_t> all;
  std::map<std::string, std::vector<std::size_t>> by_folder;
  for (std::size_t i = 0; i < build.targets.size(); ++i) {
    layout.properties.push_back(properties_of(build.targets[i]));
    for (const PortedSource& source : build.targets[i].sources) {
      ++layout.uses_of_source[{homes[i], source.path}];
    }
    if (!build.targets[i].sources.empty()) {
      all.push_back(i);
      by_folder[homes[i]].push_back(i);
    }
  }
  const std::string standards = standard_commands(layout);
  const std::string for_all = standards + property_commands(take_shared_by(layout, all), "", "");

  FileSet files;
  std::string subdirectories;
  std::set<std::string> build_folders(homes.begin(), homes.end());
  for (const auto& [folder, targets] : by_folder) {
    if (folder.empty()) {
      continue;
    }
    const CompileProperties shared =
        targets.size() > 1 ? take_shared_by(layout, targets) : CompileProperties{};
    files[folder + "/CMakeLists.txt"] =
        as_paragraphs({property_commands(shared, folder, ""), commands_of(layout, targets)});
    subdirectories += subdirectory_command(folder, build_folders);
  }
  std::string gpu_files;
  for (const PortedGpuFile& file : build.gpu_files) {
    gpu_files += gpu_file_command(file);
  }
  files["CMakeLists.txt"] = as_paragraphs({opening_lines(build, name) + package_commands(build),
                                           commands_for_linux(build), gpu_files, for_all,
                                           commands_of(layout, by_folder[""]), subdirectories});
  return files;
}

}  // namespace cuweld
