#include "adopt/implied_libraries.hpp"

#include <fmt/format.h>

#include "cuda/libraries.hpp"
#include "support/pattern.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool names_on_linux(const HostLibrary& library, const Setting& linked) {
  const std::string_view of_file = link_name_of_file(linked.value);
  return linked.when.holds_on_linux() &&
         is_link_name_of(library, of_file.empty() ? linked.value : of_file);
}

bool links(const PortedTarget& target, const HostLibrary& library) {
  return std::ranges::any_of(target.libraries,
                             [&](const Setting& one) { return names_on_linux(library, one); });
}

bool links_on_windows(const PortedTarget& target, const HostLibrary& library) {
  return std::ranges::any_of(target.libraries, [&](const Setting& one) {
    return is_windows_name_of(library, fs::path(one.value).filename().string());
  });
}

/// The samples' headers for graphics included these, and so do the stand-ins that --fix gives them.
bool is_samples_header_for_graphics(const ReadInclude& read) {
  return read.header == nullptr &&
         matches(read.include->text,
                 R"((helper_gl|gl_helper|paramgl|rendercheck_gl|[cg]pu_(bitmap|anim))\.h$)");
}

/// Enough to tell cuBLAS from cuFFT, and few enough that npp.h counts for all of NPP.
constexpr std::size_t letters_of_library = 3;

bool uses_parallel_hdf5(const Reading& reading) {
  const auto is_mpi = [](const ReadInclude& read) { return read.include->text == "mpi.h"; };
  const auto opens_in_parallel = [](const SourceFile* file) {
    return contains(file->text(), host_library("parallel HDF5").function);
  };
  return std::ranges::any_of(reading.includes, is_mpi) &&
         std::ranges::any_of(reading.files, opens_in_parallel);
}

/// Windows has no usual place for SDL, so SDL/SDL.h may well be the second version's. HDF5's two
/// builds have the same headers too.
const HostLibrary* library_for(const ReadInclude& read, const Reading& reading) {
  const HostLibrary* const library = library_of(read);
  const auto has_window = [](const SourceFile* file) {
    return contains(file->text(), "SDL_Window") || contains(file->text(), "SDL_Renderer");
  };
  if (library != nullptr && library->title == "SDL" &&
      std::ranges::any_of(reading.files, has_window)) {
    return &host_library("SDL2");
  }
  if (library != nullptr && library->title == "HDF5" && uses_parallel_hdf5(reading)) {
    return &host_library("parallel HDF5");
  }
  return library;
}

bool calls_into(const HostLibrary& library, const Reading& reading) {
  const Pattern& names = pattern(pattern_for_calls(library));
  const auto is_its_name = [&](const Mention& call) { return names.is_in(call.text); };
  const auto calls_it = [&](const Function& one) {
    return std::ranges::any_of(one.calls, is_its_name);
  };
  return std::ranges::any_of(reading.files, [&](const SourceFile* file) {
    return std::ranges::any_of(file->outline.functions, calls_it);
  });
}

}  // namespace

ImpliedLibraries::ImpliedLibraries(PortedBuild& build, const SourceTree& tree)
    : build_(build), tree_(tree) {
  for (const PortedTarget& target : build.targets) {
    for (const PortedSource& source : target.sources) {
      compiled_.insert(tree.at(source.path));
    }
  }
}

void add_folders_of_packages(const Reading& reading, PortedSource& source) {
  for (const ReadInclude& read : reading.includes) {
    const HostLibrary* const library = library_for(read, reading);
    const std::string folder = library != nullptr && read.header == nullptr
                                   ? folder_to_add(*library, read.include->text)
                                   : "";
    const bool is_searched = has_item(source.settings, Setting{Setting::Kind::include, folder});
    if (!folder.empty() && !is_searched) {
      add_once(source.settings, {Setting::Kind::include, folder, {When::Toolchain::not_windows}});
    }
  }
}

void ImpliedLibraries::add_for(const Reading& reading, PortedTarget& target) {
  const bool is_from_make = build_.form == PortedBuild::Form::make;
  for (const ReadInclude& read : reading.includes) {
    const std::string_view name = read.include->text;
    header_starts_.insert(name.substr(name.find_last_of("/\\") + 1, letters_of_library));
    if (const HostLibrary* const library = library_for(read, reading)) {
      add(*library, read, target);
      add_brought_if_called(*library, read, reading, target);
    } else if (is_samples_header_for_graphics(read) && !is_from_make) {
      add(host_library("GLUT"), read, target);
      if (read.include->text.ends_with("helper_gl.h") || contains(read.include->text, "gpu_")) {
        add(host_library("GLEW"), read, target);
      }
    } else if (read.include->text == "math.h" && target.has(Language::c) && !is_from_make) {
      add_library(target, "m");
    }
  }
  // A Makefile had to name these, and MSVC takes them from #pragma comment lines too.
  if (!is_from_make) {
    for (const SourceFile* const file : reading.files) {
      add_cuda_libraries(*file, target);
    }
  }
}

/// Old linkers found a function in the libraries that a named one needs, as GLU's through GLUT.
void ImpliedLibraries::add_brought_if_called(const HostLibrary& library, const ReadInclude& reason,
                                             const Reading& reading, PortedTarget& target) {
  if (library.brings.empty() || target.packages.contains(&library)) {
    return;
  }
  const HostLibrary& brought = host_library(library.brings);
  if (!brought.function.empty() && !links(target, brought) && calls_into(brought, reading)) {
    add(brought, {reason.from, reason.include, nullptr}, target);
  }
  add_brought_if_called(brought, reason, reading, target);
}

void ImpliedLibraries::add_cuda_libraries(const SourceFile& file, PortedTarget& target) const {
  for (const Mention& word : file.outline.cuda_words) {
    const Library* const library = library_with_function(word.text);
    const bool is_sure = !word.condition.is_uncertain;
    if (library != nullptr && is_sure && !tree_.declares(word.text)) {
      add_library(target, std::string(library->link_name));
    }
  }
}

bool ImpliedLibraries::is_needed(const HostLibrary& library, const ReadInclude& reason) const {
  const auto is_built = [&](const Definition& one) {
    return one.function->has_body && compiled_.contains(one.file);
  };
  if (std::ranges::any_of(tree_.functions(library.function), is_built)) {
    return false;
  }
  if (reason.header == nullptr) {
    return true;
  }
  // The tree has the header. It may be a copy of the library's, or the project's own namesake.
  if (library.form == HostLibrary::Form::headers_only) {
    return false;
  }
  const auto declares_function = [&](const SourceFile* file) {
    return contains(file->text(), library.function);
  };
  return library.function.empty() ? contains(reason.include->text, "/")
                                  : std::ranges::any_of(reach(*reason.header), declares_function);
}

/// Whether the old build's own words for the library still work.
bool ImpliedLibraries::is_named_well(const HostLibrary& library, const ReadInclude& reason,
                                     const PortedTarget& target) const {
  const auto links_it = [&](const PortedTarget& one) { return links(one, library); };
  const bool is_linked = target.type == BuildTarget::Type::archive
                             ? std::ranges::any_of(build_.targets, links_it)
                             : links_it(target);
  // A folder that pkg-config gave is this machine's, and must not be written into the project.
  const auto has_header = [&](const Setting& one) {
    std::error_code unreadable;
    return one.kind == Setting::Kind::include && !one.value.starts_with("/usr/include") &&
           fs::exists(tree_.root() / one.value / reason.include->text, unreadable);
  };
  const bool has_own_copy = std::ranges::any_of(target.sources, [&](const PortedSource& source) {
    return std::ranges::any_of(source.settings, has_header);
  });
  if (library.form == HostLibrary::Form::headers_only) {
    return has_own_copy;
  }
  return is_linked && (has_own_copy || library.form != HostLibrary::Form::compiled_with_folder);
}

void ImpliedLibraries::add(const HostLibrary& library, const ReadInclude& reason,
                           PortedTarget& target) {
  if (target.packages.contains(&library) || !is_needed(library, reason)) {
    return;
  }
  const bool is_named = is_named_well(library, reason, target);
  if (!is_named || (reason.header == nullptr && target.library_folders.empty())) {
    reasons_.try_emplace(&library,
                         fmt::format("{} includes {}", reason.from->path, reason.include->text));
  }
  if (is_named) {
    return;
  }
  target.packages.insert(&library);
  const bool has_copy_for_windows = reason.header != nullptr || links_on_windows(target, library);
  if (build_.form == PortedBuild::Form::visual_studio && has_copy_for_windows) {
    build_.packages_not_for_windows.insert(&library);
  }
  if (!library.brings.empty()) {
    add(host_library(library.brings), {reason.from, reason.include, nullptr}, target);
  }
}

/// Projects often list all of CUDA's libraries, of which a toolkit need not have every one.
void ImpliedLibraries::drop_unused_cuda_libraries() {
  std::vector<std::string> dropped;
  for (PortedTarget& target : build_.targets) {
    std::erase_if(target.cuda_libraries, [&](const std::string& name) {
      const Library* const library = library_with_target(name);
      const bool is_unused =
          library != nullptr && library->source == Library::Source::toolkit &&
          !header_starts_.contains(std::string_view(name).substr(0, letters_of_library));
      if (is_unused) {
        add_once(dropped, name);
      }
      return is_unused;
    });
  }
  if (!dropped.empty()) {
    build_.notes.push_back("no source includes a header of these, so they are no longer linked: " +
                           first_few(dropped, dropped.size()));
  }
}

void ImpliedLibraries::finish() {
  if (build_.form == PortedBuild::Form::visual_studio) {
    drop_unused_cuda_libraries();
  }
  for (PortedTarget& target : build_.targets) {
    if (target.packages.contains(&host_library("parallel HDF5"))) {
      target.packages.erase(&host_library("HDF5"));
    }
    for (const HostLibrary* const library : target.packages) {
      // The package takes the place of the old names and folders, also where only a part of the
      // build includes its headers.
      std::erase_if(target.libraries,
                    [&](const Setting& one) { return names_on_linux(*library, one); });
      const std::string own_folder =
          "/usr/include/" + fs::path(library->installed_header).parent_path().generic_string();
      for (PortedSource& source : target.sources) {
        std::erase_if(source.settings, [&](const Setting& one) {
          return one.kind == Setting::Kind::include && !library->package.empty() &&
                 is_inside(own_folder, one.value) && one.value.starts_with("/usr/include/");
        });
      }
    }
  }
  for (const auto& [library, reason] : reasons_) {
    const bool is_for_here = !on_windows || !build_.packages_not_for_windows.contains(library);
    if (is_for_here && !library->installed_header.empty() &&
        !is_header_installed(library->installed_header)) {
      build_.missing_packages.insert(library);
      build_.notes.push_back(note_on_missing(*library, reason));
    }
  }
}

}  // namespace cuweld
