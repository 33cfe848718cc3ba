// Writes a build as the CMakeLists.txt that a person would.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adopt/cmake_text.hpp"
#include "adopt/target_names.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Settings = std::vector<Setting>;

constexpr std::array all_languages = {Language::c, Language::cxx, Language::cuda,
                                      Language::fortran};

/// Takes from each list the settings that all of them have.
Settings take_common(const std::vector<Settings*>& lists, bool keeps_include_order) {
  if (lists.empty()) {
    return {};
  }
  const auto includes_of = [](Settings list) {
    std::erase_if(list, [](const Setting& one) { return one.kind != Setting::Kind::include; });
    return list;
  };
  const bool takes_includes =
      !keeps_include_order || std::ranges::all_of(lists, [&](const Settings* list) {
        return includes_of(*list) == includes_of(*lists[0]);
      });
  Settings common;
  for (const Setting& setting : *lists[0]) {
    if (setting.kind != Setting::Kind::standard &&
        (takes_includes || setting.kind != Setting::Kind::include) &&
        std::ranges::all_of(lists, [&](const Settings* list) {
          return std::ranges::find(*list, setting) != list->end();
        })) {
      common.push_back(setting);
    }
  }
  for (Settings* list : lists) {
    std::erase_if(*list, [&](const Setting& setting) {
      return std::ranges::find(common, setting) != common.end();
    });
  }
  return common;
}

/// Arguments for definitions, include folders and options, in the order of Setting::Kind.
using Grouped = std::array<CMakeArguments, 3>;

/// Takes what all the sources share, and then what all those of each language do.
Grouped take_shared(const std::vector<PortedSource*>& sources, bool keeps_include_order) {
  Grouped grouped;
  const auto take = [&](std::optional<Language> only) {
    std::vector<Settings*> lists;
    for (PortedSource* source : sources) {
      if (!only || source->language == only) {
        lists.push_back(&source->settings);
      }
    }
    for (const Setting& setting : take_common(lists, keeps_include_order)) {
      // A .cu file that is added later must not get options that were meant for another language.
      const bool needs_test =
          only || (setting.kind == Setting::Kind::option && !setting.value.starts_with("-U") &&
                   std::ranges::all_of(sources, [&](const PortedSource* one) {
                     return one->language == sources[0]->language;
                   }));
      grouped.at(static_cast<std::size_t>(setting.kind))
          .push_back(argument_for(
              setting,
              needs_test ? fmt::format("$<COMPILE_LANGUAGE:{}>",
                                       cmake_name_of(only.value_or(sources[0]->language)))
                         : "",
              false));
    }
  };
  take(std::nullopt);
  std::ranges::for_each(all_languages, take);
  return grouped;
}

class ListsWriter {
 public:
  explicit ListsWriter(PortedBuild build) : build_(std::move(build)), names_(name_targets(build_)) {
    for (PortedTarget& target : build_.targets) {
      packages_.insert(target.packages.begin(), target.packages.end());
      for (PortedSource& source : target.sources) {
        sources_.push_back(&source);
        languages_.insert(source.language);
        ++uses_of_source_[source.path];
      }
    }
  }

  std::string write(const std::string& project) {
    std::string text = fmt::format(
        "cmake_minimum_required(VERSION 3.25...4.5)\nproject({} LANGUAGES "
        "{}CXX{})\n\ninclude(cmake/cuweld/Cuweld.cmake)\ncuweld_enable_cuda()\n",
        project, languages_.contains(Language::c) ? "C " : "",
        languages_.contains(Language::fortran) ? " Fortran" : "");
    for (const std::string& package : packages_) {
      text += fmt::format("find_package({} REQUIRED)\n", package);
    }
    const Grouped shared = take_shared(sources_, build_.has_shadowed_headers);
    const std::string for_all = standards() + cmake_call("add_compile_definitions", {}, shared[0]) +
                                cmake_call("include_directories", {}, shared[1]) +
                                cmake_call("add_compile_options", {}, shared[2]);
    if (!for_all.empty()) {
      text += "\n" + for_all;
    }
    for (std::size_t i = 0; i < build_.targets.size(); ++i) {
      if (!build_.targets[i].sources.empty()) {
        text += "\n" + write_target(i);
      }
    }
    return text;
  }

 private:
  /// The newest standard that any of these sources asks for, or nothing.
  static std::string standard_of(const std::vector<PortedSource*>& sources, Language language) {
    std::string newest;
    const auto year = [](const std::string& value) {
      return value.empty() ? -1 : (leading_number(value) + 20) % 100;
    };
    for (const PortedSource* source : sources) {
      for (const Setting& setting : source->settings) {
        if (source->language == language && setting.kind == Setting::Kind::standard &&
            year(setting.value) > year(newest)) {
          newest = setting.value;
        }
      }
    }
    return language == Language::cuda && newest == "98" ? "03" : newest;
  }

  std::string standards() {
    std::string text;
    for (const Language language : {Language::c, Language::cxx, Language::cuda}) {
      const std::string newest = standard_of(sources_, language);
      if (!newest.empty() && std::ranges::all_of(sources_, [&](PortedSource* source) {
            return source->language != language || standard_of({source}, language) == newest;
          })) {
        text += fmt::format("set(CMAKE_{}_STANDARD {})\n", cmake_name_of(language), newest);
        set_for_all_.insert(language);
      }
    }
    return text;
  }

  std::string write_target(std::size_t index) {
    PortedTarget& target = build_.targets[index];
    const std::string& name = names_[index].name;
    CMakeArguments paths;
    std::vector<PortedSource*> sources;
    for (PortedSource& source : target.sources) {
      paths.push_back(cmake_quoted(source.path));
      sources.push_back(&source);
    }
    std::string text =
        target.type == BuildTarget::Type::program
            ? cmake_call("add_executable", name, paths)
            : cmake_call("add_library",
                         name + (target.type == BuildTarget::Type::shared ? " SHARED" : " STATIC"),
                         paths);
    text += cmake_call("set_target_properties", name + " PROPERTIES", properties(index, sources));
    const Grouped shared = take_shared(sources, build_.has_shadowed_headers);
    text += cmake_call("target_compile_definitions", name + " PRIVATE", shared[0]) +
            cmake_call("target_include_directories", name + " PRIVATE", shared[1]) +
            cmake_call("target_compile_options", name + " PRIVATE", shared[2]);
    for (const PortedSource& source : target.sources) {
      text += write_source(source, name);
    }
    text += write_link(target, name);
    return text + fmt::format("cuweld_use_cuda({}{}{}{})\n", name,
                              target.is_separable ? " SEPARABLE" : "",
                              target.cuda_libraries.empty() ? "" : " LIBRARIES ",
                              fmt::join(target.cuda_libraries, " "));
  }

  [[nodiscard]] CMakeArguments properties(std::size_t index,
                                          const std::vector<PortedSource*>& sources) const {
    const PortedTarget& target = build_.targets[index];
    CMakeArguments pairs;
    const auto add = [&](std::string_view property, const std::string& value) {
      pairs.push_back(fmt::format("{} {}", property, cmake_quoted(value)));
    };
    if (names_[index].name != stem_of(target)) {
      add("OUTPUT_NAME", stem_of(target));
    }
    if (target.type != BuildTarget::Type::program && stem_of(target) == target.name) {
      add("PREFIX", "");
    }
    if (!names_[index].own_folder.empty()) {
      add("RUNTIME_OUTPUT_DIRECTORY", names_[index].own_folder);
    }
    if (target.has_static_msvc_runtime) {
      pairs.emplace_back("MSVC_RUNTIME_LIBRARY MultiThreaded$<$<CONFIG:Debug>:Debug>");
    }
    // Programs that share a Fortran source would otherwise write one .mod file at once.
    const auto is_shared_fortran = [&](const PortedSource* one) {
      return one->language == Language::fortran && uses_of_source_.at(one->path) > 1;
    };
    if (std::ranges::any_of(sources, is_shared_fortran)) {
      add("Fortran_MODULE_DIRECTORY", "modules/" + names_[index].name);
    }
    for (const Language language : {Language::c, Language::cxx, Language::cuda}) {
      const std::string standard = standard_of(sources, language);
      if (!standard.empty() && !set_for_all_.contains(language)) {
        add(fmt::format("{}_STANDARD", cmake_name_of(language)), standard);
      }
    }
    return pairs;
  }

  std::string write_source(const PortedSource& source, const std::string& target) {
    const std::string head = "SOURCE " + cmake_quoted(source.path);
    const std::string only_here = uses_of_source_.at(source.path) > 1
                                      ? "$<STREQUAL:$<TARGET_PROPERTY:NAME>," + target + ">"
                                      : "";
    std::array<CMakeArguments, 4> own;
    for (const Setting& setting : source.settings) {
      own.at(static_cast<std::size_t>(setting.kind))
          .push_back(argument_for(setting, only_here, true));
    }
    const bool is_renamed =
        source.language != language_by_name(source.path) && relanguaged_.insert(source.path).second;
    return cmake_call("set_property", head + " PROPERTY LANGUAGE",
                      is_renamed ? CMakeArguments{std::string(cmake_name_of(source.language))}
                                 : CMakeArguments{}) +
           cmake_call("set_property", head + " APPEND PROPERTY COMPILE_DEFINITIONS", own[0]) +
           cmake_call("set_property", head + " APPEND PROPERTY INCLUDE_DIRECTORIES", own[1]) +
           cmake_call("set_property", head + " APPEND PROPERTY COMPILE_OPTIONS", own[2]);
  }

  static bool has(const PortedTarget& target, Language language) {
    return std::ranges::count(target.sources, language, &PortedSource::language) > 0;
  }

  static void add_packages(const PortedTarget& target, CMakeArguments& libraries) {
    for (const std::string& package : target.packages) {
      for (const Language language : {Language::c, Language::cxx, Language::fortran}) {
        if (has(target, language) || (language == Language::cxx && has(target, Language::cuda))) {
          add_once(libraries, package == "Threads"
                                  ? "Threads::Threads"
                                  : fmt::format("{0}::{0}_{1}", package, cmake_name_of(language)));
        }
      }
    }
  }

  [[nodiscard]] CMakeArguments libraries_of(const PortedTarget& target) const {
    CMakeArguments libraries;
    for (const std::size_t used : target.uses) {
      if (!build_.targets[used].sources.empty()) {
        libraries.push_back(target.whole_archives.contains(build_.targets[used].name)
                                ? "$<LINK_LIBRARY:WHOLE_ARCHIVE," + names_[used].name + ">"
                                : names_[used].name);
      }
    }
    if (target.rescans_libraries && libraries.size() > 1) {
      libraries = {fmt::format("$<LINK_GROUP:RESCAN,{}>", fmt::join(libraries, ","))};
    }
    add_packages(target, libraries);
    for (const std::string& library : target.libraries) {
      if (library.starts_with("./")) {
        libraries.push_back('"' + path_from_top(library.substr(2), false) + '"');
      } else if (is_part_of_libc(library)) {
        libraries.push_back("$<$<NOT:$<PLATFORM_ID:Windows>>:" + library + ">");
      } else {
        libraries.push_back(cmake_quoted(library));
      }
    }
    for (const std::string& library : target.windows_libraries) {
      libraries.push_back(
          argument_for({Setting::Kind::option, library}, "$<PLATFORM_ID:Windows>", false));
    }
    return libraries;
  }

  [[nodiscard]] std::string write_link(const PortedTarget& target, const std::string& name) const {
    CMakeArguments folders;
    for (const std::string& folder : target.library_folders) {
      folders.push_back(argument_for({Setting::Kind::include, folder},
                                     matches(folder, "^[A-Za-z]:") ? "$<PLATFORM_ID:Windows>" : "",
                                     false));
    }
    CMakeArguments options;
    std::ranges::transform(
        target.link_options, std::back_inserter(options), [](const std::string& option) {
          const Match script = search(option, R"(^(.*=)\./(.*))");
          return fmt::format("\"$<HOST_LINK:{}>\"", script
                                                        ? script[1] + path_from_top(script[2], true)
                                                        : cmake_escaped(option, true));
        });
    const bool needs_openmp = has(target, Language::cuda) && target.packages.contains("OpenMP");
    return cmake_call(
               "target_compile_options", name + " PRIVATE",
               needs_openmp
                   ? CMakeArguments{"$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${OpenMP_CXX_FLAGS}>"}
                   : CMakeArguments{}) +
           cmake_call("target_link_directories", name + " PUBLIC", folders) +
           cmake_call("target_link_options", name + " PRIVATE", options) +
           cmake_call("target_link_libraries", name + " PRIVATE", libraries_of(target));
  }

  PortedBuild build_;
  std::vector<TargetName> names_;
  std::vector<PortedSource*> sources_;
  std::set<Language> languages_;
  std::set<Language> set_for_all_;
  std::set<std::string> packages_;
  std::set<std::string> relanguaged_;
  std::map<std::string, int> uses_of_source_;
};

}  // namespace

std::string write_cmake_lists(const PortedBuild& build, const std::string& name) {
  return ListsWriter(build).write(name);
}

}  // namespace cuweld
