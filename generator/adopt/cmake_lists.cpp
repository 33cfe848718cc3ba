// Writes a build as the CMakeLists.txt that a person would.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adopt/build.hpp"
#include "scaffold/project_name.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Arguments = std::vector<std::string>;
using Settings = std::vector<Setting>;

constexpr std::array all_languages = {Language::c, Language::cxx, Language::cuda,
                                      Language::fortran};

std::string name_of(Language language) {
  return split("C CXX CUDA Fortran", ' ')[static_cast<std::size_t>(language)];
}

/// On one line if it fits, and else with an argument a line. Nothing if there are no `arguments`.
std::string call(const std::string& command, const std::string& head, const Arguments& arguments) {
  const std::string line = fmt::format("{}({}{}{})\n", command, head, head.empty() ? "" : " ",
                                       fmt::join(arguments, " "));
  return arguments.empty() ? ""
         : line.size() <= 101
             ? line
             : fmt::format("{}({}{}\n  {}\n)\n", command, head.empty() ? "" : "\n  ", head,
                           fmt::join(arguments, "\n  "));
}

/// The text inside the quotes of an argument, safe within a generator expression too.
std::string escaped(const std::string& text, bool is_in_expression) {
  const std::string quoted = cmake_quoted(is_in_expression ? replace_all(text, ">", "\x01") : text);
  return replace_all(quoted.starts_with('"') ? quoted.substr(1, quoted.size() - 2) : quoted, "\x01",
                     "$<ANGLE-R>");
}

std::string from_top(const std::string& path, bool is_in_expression) {
  return matches(path, "^(/|[A-Za-z]:)")
             ? escaped(path, is_in_expression)
             : "${PROJECT_SOURCE_DIR}" + (path == "." ? "" : "/" + escaped(path, is_in_expression));
}

std::string argument_for(const Setting& setting, const std::string& test, bool needs_full_path) {
  const std::string condition = test.empty() || setting.condition.empty()
                                    ? test + setting.condition
                                    : fmt::format("$<AND:{},{}>", test, setting.condition);
  std::string text = escaped(setting.value, !condition.empty());
  if (setting.kind == Setting::Kind::include && (needs_full_path || !condition.empty())) {
    text = from_top(setting.value, !condition.empty());
  } else if (setting.value.starts_with("-include ")) {
    text = "SHELL:-include \\\"" + from_top(setting.value.substr(9), !condition.empty()) + "\\\"";
  }
  text = condition.empty() ? text : fmt::format("$<{}:{}>", condition, text);
  return matches(text, R"(^[\w./+=:,<>${}-]+$)") ? text : '"' + text + '"';
}

/// Takes from each list the settings that all of them have.
Settings take_common(const std::vector<Settings*>& lists, bool keeps_include_order) {
  const auto includes_of = [](Settings list) {
    std::erase_if(list, [](const Setting& one) { return one.kind != Setting::Kind::include; });
    return list;
  };
  const bool takes_includes =
      !keeps_include_order || std::ranges::all_of(lists, [&](const Settings* list) {
        return includes_of(*list) == includes_of(*lists[0]);
      });
  Settings common;
  for (const Setting& setting : lists.empty() ? Settings() : *lists[0]) {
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
using Grouped = std::array<Arguments, 3>;

/// Takes what all the sources share, and then what all those of each language do.
Grouped take_shared(const std::vector<BuildSource*>& sources, bool keeps_include_order) {
  Grouped grouped;
  const auto take = [&](std::optional<Language> only) {
    std::vector<Settings*> lists;
    for (BuildSource* source : sources) {
      if (!only || source->language == only) {
        lists.push_back(&source->settings);
      }
    }
    for (const Setting& setting : take_common(lists, keeps_include_order)) {
      // A .cu file that is added later must not get options that were meant for another language.
      const bool needs_test =
          only || (setting.kind == Setting::Kind::option && !setting.value.starts_with("-U") &&
                   std::ranges::all_of(sources, [&](const BuildSource* one) {
                     return one->language == sources[0]->language;
                   }));
      grouped.at(static_cast<std::size_t>(setting.kind))
          .push_back(argument_for(
              setting,
              needs_test
                  ? "$<COMPILE_LANGUAGE:" + name_of(only.value_or(sources[0]->language)) + ">"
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
  explicit ListsWriter(Build build) : build_(std::move(build)) {
    std::map<std::string, int> uses_of_name;
    for (BuildTarget& target : build_.targets) {
      ++uses_of_name[target.name];
      packages_.insert(target.packages.begin(), target.packages.end());
      for (BuildSource& source : target.sources) {
        sources_.push_back(&source);
        languages_.insert(source.language);
        ++uses_of_source_[source.path];
      }
    }
    std::set<std::string> taken;
    for (const BuildTarget& target : build_.targets) {
      taken.insert(target.libraries.begin(), target.libraries.end());
    }
    for (const BuildTarget& target : build_.targets) {
      const bool shares_name = uses_of_name[target.name] > 1;
      names_.push_back(unique_name(target, shares_name, taken));
      own_folders_.push_back(own_folder(target, shares_name, names_.back()));
    }
  }

  std::string write(const std::string& project) {
    std::string text = fmt::format(
        "cmake_minimum_required(VERSION 3.25...4.4)\nproject({} LANGUAGES "
        "{}CXX{})\n\ninclude(cmake/cuweld/Cuweld.cmake)\ncuweld_enable_cuda()\n",
        project, languages_.contains(Language::c) ? "C " : "",
        languages_.contains(Language::fortran) ? " Fortran" : "");
    for (const std::string& package : packages_) {
      text += fmt::format("find_package({} REQUIRED)\n", package);
    }
    const Grouped shared = take_shared(sources_, build_.has_shadowed_headers);
    const std::string for_all = standards() + call("add_compile_definitions", {}, shared[0]) +
                                call("include_directories", {}, shared[1]) +
                                call("add_compile_options", {}, shared[2]);
    text += for_all.empty() ? "" : "\n" + for_all;
    for (std::size_t i = 0; i < build_.targets.size(); ++i) {
      text += build_.targets[i].sources.empty() ? "" : "\n" + write_target(i);
    }
    return text;
  }

 private:
  static std::string stem_of(const BuildTarget& target) {
    return target.type != BuildTarget::Type::program && target.name.starts_with("lib") &&
                   target.name.size() > 3
               ? target.name.substr(3)
               : target.name;
  }

  static std::string unique_name(const BuildTarget& target, bool shares_name,
                                 std::set<std::string>& taken) {
    const bool is_program = target.type == BuildTarget::Type::program;
    const std::string prefix = shares_name && !target.folder.empty() ? target.folder + "_" : "";
    std::string base = pattern(R"([^\w.+-]+|^[.-])").replace(prefix + stem_of(target), "_");
    if (clashes_with_cmake(base)) {
      base += is_program ? "_program" : "_library";
    }
    const std::string linkage = target.type == BuildTarget::Type::shared ? "_shared" : "_static";
    std::string name = base;
    for (int number = 2; !taken.insert(name).second; ++number) {
      name = base + (number == 2 && !is_program ? linkage : fmt::format("_{}", number));
    }
    return name;
  }

  /// Where a program goes whose file name is taken in the build folder itself.
  static std::string own_folder(const BuildTarget& target, bool shares_name,
                                const std::string& name) {
    if (target.type != BuildTarget::Type::program) {
      return "";
    }
    return shares_name                                                ? name + ".bin"
           : clashes_with_cmake(target.name) && target.name != "test" ? "bin"
                                                                      : "";
  }

  static bool clashes_with_cmake(const std::string& name) {
    const std::string objection = objection_to_name(name).value_or("");
    return contains(objection, "CMake") || contains(objection, "linked with") ||
           contains(objection, "cuweld's own");
  }

  /// The newest standard that any of these sources asks for, or nothing.
  static std::string standard_of(const std::vector<BuildSource*>& sources, Language language) {
    std::string newest;
    const auto year = [](const std::string& value) {
      return value.empty() ? -1 : (leading_number(value) + 20) % 100;
    };
    for (const BuildSource* source : sources) {
      for (const Setting& setting : source->settings) {
        newest = source->language == language && setting.kind == Setting::Kind::standard &&
                         year(setting.value) > year(newest)
                     ? setting.value
                     : newest;
      }
    }
    return language == Language::cuda && newest == "98" ? "03" : newest;
  }

  std::string standards() {
    std::string text;
    for (const Language language : {Language::c, Language::cxx, Language::cuda}) {
      const std::string newest = standard_of(sources_, language);
      if (!newest.empty() && std::ranges::all_of(sources_, [&](BuildSource* source) {
            return source->language != language || standard_of({source}, language) == newest;
          })) {
        text += fmt::format("set(CMAKE_{}_STANDARD {})\n", name_of(language), newest);
        set_for_all_.insert(language);
      }
    }
    return text;
  }

  std::string write_target(std::size_t index) {
    BuildTarget& target = build_.targets[index];
    const std::string& name = names_[index];
    Arguments paths;
    std::vector<BuildSource*> sources;
    for (BuildSource& source : target.sources) {
      paths.push_back(cmake_quoted(source.path));
      sources.push_back(&source);
    }
    std::string text =
        target.type == BuildTarget::Type::program
            ? call("add_executable", name, paths)
            : call("add_library",
                   name + (target.type == BuildTarget::Type::shared ? " SHARED" : " STATIC"),
                   paths);
    text += call("set_target_properties", name + " PROPERTIES", properties(index, sources));
    const Grouped shared = take_shared(sources, build_.has_shadowed_headers);
    text += call("target_compile_definitions", name + " PRIVATE", shared[0]) +
            call("target_include_directories", name + " PRIVATE", shared[1]) +
            call("target_compile_options", name + " PRIVATE", shared[2]);
    for (const BuildSource& source : target.sources) {
      text += write_source(source, name);
    }
    text += write_link(target, name);
    return text + fmt::format("cuweld_use_cuda({}{}{}{})\n", name,
                              target.is_separable ? " SEPARABLE" : "",
                              target.cuda_libraries.empty() ? "" : " LIBRARIES ",
                              fmt::join(target.cuda_libraries, " "));
  }

  [[nodiscard]] Arguments properties(std::size_t index,
                                     const std::vector<BuildSource*>& sources) const {
    const BuildTarget& target = build_.targets[index];
    Arguments pairs;
    const auto add = [&](const std::string& property, bool is_needed, const std::string& value) {
      if (is_needed && !(value.empty() && property != "PREFIX")) {
        pairs.push_back(property + " " +
                        (value.starts_with("MultiThreaded") ? value : cmake_quoted(value)));
      }
    };
    add("OUTPUT_NAME", names_[index] != stem_of(target), stem_of(target));
    add("PREFIX", target.type != BuildTarget::Type::program && stem_of(target) == target.name, "");
    add("RUNTIME_OUTPUT_DIRECTORY", true, own_folders_[index]);
    add("MSVC_RUNTIME_LIBRARY", true, target.msvc_runtime);
    // Programs that share a Fortran source would otherwise write one .mod file at once.
    add("Fortran_MODULE_DIRECTORY",
        std::ranges::any_of(sources,
                            [&](const BuildSource* one) {
                              return one->language == Language::fortran &&
                                     uses_of_source_.at(one->path) > 1;
                            }),
        "modules/" + names_[index]);
    for (const Language language : {Language::c, Language::cxx, Language::cuda}) {
      add(name_of(language) + "_STANDARD", !set_for_all_.contains(language),
          standard_of(sources, language));
    }
    return pairs;
  }

  std::string write_source(const BuildSource& source, const std::string& target) {
    const std::string head = "SOURCE " + cmake_quoted(source.path);
    const std::string only_here = uses_of_source_.at(source.path) > 1
                                      ? "$<STREQUAL:$<TARGET_PROPERTY:NAME>," + target + ">"
                                      : "";
    std::array<Arguments, 4> own;
    for (const Setting& setting : source.settings) {
      own.at(static_cast<std::size_t>(setting.kind))
          .push_back(argument_for(setting, only_here, true));
    }
    const bool is_renamed =
        source.language != language_by_name(source.path) && relanguaged_.insert(source.path).second;
    return call("set_property", head + " PROPERTY LANGUAGE",
                is_renamed ? Arguments{name_of(source.language)} : Arguments{}) +
           call("set_property", head + " APPEND PROPERTY COMPILE_DEFINITIONS", own[0]) +
           call("set_property", head + " APPEND PROPERTY INCLUDE_DIRECTORIES", own[1]) +
           call("set_property", head + " APPEND PROPERTY COMPILE_OPTIONS", own[2]);
  }

  static bool has(const BuildTarget& target, Language language) {
    return std::ranges::count(target.sources, language, &BuildSource::language) > 0;
  }

  static void add_packages(const BuildTarget& target, Arguments& libraries) {
    for (const std::string& package : target.packages) {
      for (const Language language : {Language::c, Language::cxx, Language::fortran}) {
        if (has(target, language) || (language == Language::cxx && has(target, Language::cuda))) {
          add_once(libraries, package == "Threads"
                                  ? "Threads::Threads"
                                  : fmt::format("{0}::{0}_{1}", package, name_of(language)));
        }
      }
    }
  }

  [[nodiscard]] Arguments libraries_of(const BuildTarget& target) const {
    Arguments libraries;
    for (const std::size_t used : target.uses) {
      if (!build_.targets[used].sources.empty()) {
        libraries.push_back(target.whole_archives.contains(build_.targets[used].name)
                                ? "$<LINK_LIBRARY:WHOLE_ARCHIVE," + names_[used] + ">"
                                : names_[used]);
      }
    }
    if (target.rescans_libraries && libraries.size() > 1) {
      libraries = {fmt::format("$<LINK_GROUP:RESCAN,{}>", fmt::join(libraries, ","))};
    }
    add_packages(target, libraries);
    for (const std::string& library : target.libraries) {
      libraries.push_back(library.starts_with("./") ? '"' + from_top(library.substr(2), false) + '"'
                          : is_listed(library, "m dl rt")
                              ? "$<$<NOT:$<PLATFORM_ID:Windows>>:" + library + ">"
                              : cmake_quoted(library));
    }
    for (const std::string& library : target.windows_libraries) {
      libraries.push_back(
          argument_for({Setting::Kind::option, library}, "$<PLATFORM_ID:Windows>", false));
    }
    return libraries;
  }

  [[nodiscard]] std::string write_link(const BuildTarget& target, const std::string& name) const {
    Arguments folders;
    for (const std::string& folder : target.library_folders) {
      folders.push_back(argument_for({Setting::Kind::include, folder},
                                     matches(folder, "^[A-Za-z]:") ? "$<PLATFORM_ID:Windows>" : "",
                                     false));
    }
    Arguments options;
    std::ranges::transform(
        target.link_options, std::back_inserter(options), [](const std::string& option) {
          const Match script = search(option, R"(^(.*=)\./(.*))");
          return fmt::format("\"$<HOST_LINK:{}>\"", script ? script[1] + from_top(script[2], true)
                                                           : escaped(option, true));
        });
    const bool needs_openmp = has(target, Language::cuda) && target.packages.contains("OpenMP");
    return call("target_compile_options", name + " PRIVATE",
                needs_openmp
                    ? Arguments{"$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${OpenMP_CXX_FLAGS}>"}
                    : Arguments{}) +
           call("target_link_directories", name + " PUBLIC", folders) +
           call("target_link_options", name + " PRIVATE", options) +
           call("target_link_libraries", name + " PRIVATE", libraries_of(target));
  }

  Build build_;
  std::vector<BuildSource*> sources_;
  std::set<Language> languages_;
  std::set<Language> set_for_all_;
  std::set<std::string> packages_;
  std::set<std::string> relanguaged_;
  std::map<std::string, int> uses_of_source_;
  std::vector<std::string> names_;
  std::vector<std::string> own_folders_;
};

}  // namespace

std::string write_cmake_lists(const Build& build, const std::string& name) {
  return ListsWriter(build).write(name);
}

}  // namespace cuweld
