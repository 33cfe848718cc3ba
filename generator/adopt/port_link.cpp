// What becomes of the libraries and the options of an old build's link.

#include <fmt/format.h>

#include "adopt/link_names.hpp"
#include "adopt/port_flags.hpp"
#include "cuda/libraries.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Why a library is no longer linked. Empty if it is.
std::string_view reason_for_not_linking(std::string_view name) {
  if (is_library_of_old_sdk(name)) {
    return "it was the old SDK's, and --fix supplies what the sources use of it";
  }
  if (matches(name, R"(^nvToolsExt(64_1|32_1)?$)")) {
    return "NVTX needs no library now";
  }
  return {};
}

/// A library that was built by hand, or by the old SDK, may have another name than its package's.
std::string usual_name_of(const std::string& library, const Step& link) {
  if (library.starts_with("GLEW_")) {
    return "GLEW";
  }
  const std::string packaged = packaged_link_name(library);
  const auto is_own_folder = [](const Flag& flag) {
    return flag.role == Role::library_folder && !is_in_toolkit(flag.value);
  };
  const bool may_be_own_build = link.find(is_own_folder) != nullptr ||
                                fs::exists(fmt::format("/usr/local/lib/lib{}.a", library));
  const bool is_renamed = to_lower(packaged) == to_lower(library) || !may_be_own_build;
  return is_renamed && link.system != BuildSystem::msbuild ? packaged : library;
}

/// A folder that the link names may hold a library under any name.
std::optional<std::string> successor_in_link(const std::string& library, const Step& link) {
  const auto may_have_it = [&](const Flag& flag) {
    const std::string stem = fmt::format("{}/lib{}", flag.value, library);
    return flag.role == Role::library_folder &&
           (!flag.value.starts_with('/') || is_present(stem + ".so") || is_present(stem + ".a"));
  };
  if (link.system == BuildSystem::msbuild || link.find(may_have_it) != nullptr) {
    return std::nullopt;
  }
  return successor_of_link_name(library);
}

void add_linked_input(const Step& link, const Flag& flag, PortedTarget& target,
                      std::vector<std::string>& notes) {
  const std::string name(flag.library_name());
  if (flag.is_made_here) {
    return;
  }
  if (const std::string_view reason = reason_for_not_linking(name); !reason.empty()) {
    add_once(notes, fmt::format("the library {} is no longer linked: {}", name, reason));
  } else if (const std::optional<std::string> successor = successor_in_link(name, link);
             successor && flag.role == Role::library) {
    add_once(notes, fmt::format("in place of {}, Linux now links {}", name,
                                successor->empty() ? "nothing" : *successor));
    if (!successor->empty()) {
      add_library(target, *successor);
    }
  } else if (flag.role == Role::library || (!name.empty() && is_in_toolkit(flag.value))) {
    // A library that is neither CUDA's nor a package's may well not exist outside Windows.
    const bool is_for_windows = link.system == BuildSystem::msbuild || is_name_for_windows(name);
    add_library(target, usual_name_of(name, link),
                when_for(flag, {is_for_windows ? When::Toolchain::windows : When::Toolchain::any}));
  } else if (matches(flag.value, R"(\.(a|o|so[.\d]*)$)")) {
    add_once(target.libraries, {Setting::Kind::library,
                                flag.value.starts_with('/') ? flag.value : "./" + flag.value});
  }
}

void add_link_option(const Flag& flag, PortedTarget& target) {
  const bool is_for_linker = flag.recipient == Flag::Recipient::linker;
  if (flag.role == Role::linker_script) {
    add_once(target.link_options,
             fmt::format("LINKER:{}=./{}", flag.option->long_name, flag.value));
  } else if (flag.role == Role::allow_duplicates) {
    target.allows_duplicate_symbols = true;
  } else if (is_for_linker && flag.role == Role::unknown && !flag.text.starts_with("-framework")) {
    add_once(target.link_options, "LINKER:" + flag.text);
  } else if (flag.role == Role::link_mode || flag.role == Role::instrumentation) {
    add_once(target.link_options, flag.text);
  } else if (flag.role == Role::library_folder && !is_in_toolkit(flag.value)) {
    add_once(target.library_folders, {Setting::Kind::include, flag.value, when_for(flag)});
  } else if (flag.role == Role::group_begin) {
    target.rescans_libraries = true;
  }
}

void note_windows_libraries(const Step& link, const PortedTarget& target,
                            std::vector<std::string>& notes) {
  std::vector<std::string> names;
  for (const Setting& library : target.libraries) {
    if (!library.when.holds_on_linux()) {
      add_once(names, library.value);
    }
  }
  if (!names.empty()) {
    notes.push_back(fmt::format("{}: these libraries are linked on Windows only: {}",
                                link.place.path(), fmt::join(names, " ")));
  }
}

}  // namespace

void add_library(PortedTarget& target, const std::string& name, When when) {
  const Library* const library = library_linked_as(name);
  const bool is_linked_anyway = is_any_of(name, {"stdc++", "gfortran", "g2c"}) ||
                                (library != nullptr && library->source == Library::Source::runtime);
  if (is_linked_anyway) {
    return;
  }
  // These have another name with each compiler, which CMake's package for them knows.
  for (const std::string_view title : {"Threads", "OpenMP", "MPI"}) {
    if (is_link_name_of(host_library(title), name)) {
      target.packages.insert(&host_library(title));
      return;
    }
  }
  if (!cmake_target_for(name).empty()) {
    add_once(target.cuda_libraries, cmake_target_for(name));
    return;
  }
  if (is_part_of_libc(name)) {
    when.toolchain = When::Toolchain::not_windows;
  } else if (library != nullptr) {
    when.toolchain = When::Toolchain::any;
  }
  add_once(target.libraries, {Setting::Kind::library, name, when});
}

void add_link_settings(const Step& link, PortedTarget& target, std::vector<std::string>& notes) {
  bool takes_whole_archives = false;
  for (const Flag& flag : link.flags) {
    if (flag.role == Role::whole_archives_begin || flag.role == Role::whole_archives_end) {
      takes_whole_archives = flag.role == Role::whole_archives_begin;
    } else if (flag.role == Role::library || flag.role == Role::input) {
      add_linked_input(link, flag, target, notes);
    } else {
      add_link_option(flag, target);
    }
    if (takes_whole_archives && !flag.library_name().empty()) {
      target.whole_archives.insert(fmt::format("lib{}", flag.library_name()));
    }
  }
  // The folders were for libraries that are now targets, or that need no folder.
  if (std::ranges::all_of(target.libraries, is_part_of_libc, &Setting::value)) {
    target.library_folders.clear();
  }
  note_windows_libraries(link, target, notes);
}

}  // namespace cuweld
