#include "adopt/cmake_needs.hpp"

#include <fmt/format.h>

#include <array>

#include "adopt/cmake_source_needs.hpp"
#include "adopt/cmake_text.hpp"
#include "adopt/cuda_settings.hpp"
#include "build/cmake/packages.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct PackageResults {
  std::string_view title;
  std::string_view variables;
};

/// Projects often link other variables for these, which today's packages leave empty.
constexpr std::array package_results = std::to_array<PackageResults>({
    {"GLUT", "^GLUT_(LIBRARIES|glut_LIBRARY)$"},
    {"GLEW", R"(^GLEW_(\w+_)?LIBRAR(Y|IES)$)"},
    {"GLFW", "^$"},
    {"GLU", "^OPENGL_(LIBRARIES|LIBRARY|glu_LIBRARY)$"},
    {"OpenGL", "^OPENGL_(LIBRARIES|LIBRARY|(open)?gl_LIBRARY)$"},
    {"OpenCV", "^OpenCV_LIB(S|RARIES)$"},
    {"SDL2", "^SDL2_LIBRARIES$"},
    {"SDL2_image", "^$"},
    {"SDL2_mixer", "^$"},
    {"SDL2_ttf", "^$"},
});

/// Such as "glfw" for GLFW and "boost" for Boost.Thread: what every name for the library has in it.
std::string stem_of(const HostLibrary& library) {
  return to_lower(search(library.title, "^(?:lib)?([A-Za-z]+)").view(1));
}

bool is_looked_for(const HostLibrary& library, const CMakeFacts& facts) {
  const std::string stem = library.title == "GLU" ? "opengl" : stem_of(library);
  return std::ranges::any_of(facts.searches,
                             [&](const std::string& search) { return contains(search, stem); });
}

bool is_result_for(const HostLibrary& library, const std::string& variable,
                   const CMakeFacts& facts) {
  const std::string lower = to_lower(variable);
  const bool has_own_module = facts.own_find_modules.contains(lower.substr(0, lower.find('_')));
  const auto* const row = std::ranges::find(package_results, library.title, &PackageResults::title);
  if (row == package_results.end() || has_own_module) {
    return contains(lower, stem_of(library));
  }
  return is_looked_for(library, facts) && matches(variable, row->variables);
}

bool is_linked(const HostLibrary& library, const CMakeFacts& facts) {
  const auto names_it = [&](const std::string& name) {
    const bool is_target = matches(name, R"(::|^\$<)");
    return is_link_name_of(library, name) || has_item(library.link_items, name) ||
           (is_target && library.title != "GLU" && contains(to_lower(name), stem_of(library)));
  };
  const auto holds_it = [&](const std::string& one) { return is_result_for(library, one, facts); };
  return std::ranges::any_of(facts.linked_names, names_it) ||
         std::ranges::any_of(facts.link_variables, holds_it);
}

/// Whether the link may get libraries in a way that the project's files do not show.
bool has_unknown_libraries(const CMakeFacts& facts) {
  const auto is_from_unknown_package = [&](const std::string& name) {
    const std::string package = to_lower(search(name, "^[A-Za-z0-9]+").view(0));
    return facts.searches.contains(package) && !is_plain_package(package) &&
           !package.starts_with("cuda") && package != "opencv" &&
           library_without_module(package) == nullptr;
  };
  return facts.fetches_packages || facts.link_variables.contains("ARGN") ||
         std::ranges::any_of(facts.link_variables, is_from_unknown_package) ||
         std::ranges::any_of(facts.linked_names, is_from_unknown_package);
}

bool has_words_on_linux(const CMakeFacts& facts, std::string_view expression) {
  return std::ranges::any_of(facts.commands_on_linux(), [&](const CMakeCommand* command) {
    return matches(command->text, expression);
  });
}

/// Modules for Eigen that only the author had gave its folder under other names than today's.
bool has_folder_from_search(const HostLibrary& library, const CMakeFacts& facts) {
  const bool has_own_module =
      facts.own_find_modules.contains("eigen") || facts.own_find_modules.contains("eigen3");
  if (library.title == "Eigen" && !has_own_module) {
    return has_words_on_linux(facts, "EIGEN3_INCLUDE_DIR|EIGEN3_USE_FILE|Eigen3::");
  }
  return is_looked_for(library, facts);
}

class NeedWriter {
 public:
  NeedWriter(const CMakeFacts& facts, PortedBuild& build) : facts_(facts), build_(build) {}

  void add_host_library(const HostLibrary& library, const LibraryUse& use) {
    if (!use.folder.empty() && !has_words_on_linux(facts_, use.folder)) {
      add_once(lines_, fmt::format("include_directories(SYSTEM {})", use.folder));
    }
    const std::string own_folder = "/usr/include/" + split(library.installed_header, '/')[0];
    const bool lacks_folder = use.needs_folder && !has_folder_from_search(library, facts_) &&
                              !has_words_on_linux(facts_, own_folder);
    const bool is_used = use.is_called || !use.folder.empty();
    if (!lacks_folder && (!is_used || is_provided(library))) {
      return;
    }
    if (lacks_folder || library.form == HostLibrary::Form::compiled_with_folder) {
      add_lines(lines_that_find(library.package));
      link({library.link_items.begin(), library.link_items.end()}, library.title, use.reason);
    } else {
      link(names_to_link(library), library.title, use.reason);
    }
  }

  void add_lines(const std::vector<std::string>& lines) {
    lines_.insert(lines_.end(), lines.begin(), lines.end());
  }

  void add_cuda_library(const std::string& name, const std::string& reason) {
    const std::optional<std::string> items = link_items_for(name);
    const auto holds_it = [&](const std::string& variable) {
      const Library* const library = library_in_variable(variable);
      return library != nullptr && library->link_name == name;
    };
    const auto names_it = [&](const std::string& linked) {
      return name == "cuda" ? matches(linked, "^cuda$|cuda_driver")
                            : contains(to_lower(linked), to_lower(name.substr(0, 5)));
    };
    if (items && !name.starts_with("npp") && name != "nvToolsExt" &&
        std::ranges::none_of(facts_.link_variables, holds_it) &&
        std::ranges::none_of(facts_.linked_names, names_it) &&
        !has_words_on_linux(facts_, fmt::format("(?i)_{}_to_target", name))) {
      link({*items}, name, reason);
    }
  }

  void add_folder(const std::string& folder) {
    lines_.push_back(fmt::format("include_directories(\"{}\")", path_from_top(folder, false)));
    build_.notes.push_back(fmt::format(
        "{} is now an include folder on Linux, since the sources need headers in it", folder));
  }

  /// Old compilers let much pass that today's refuse. These flags change no valid program.
  void allow_for_old_code() {
    const auto has_code = [](const SourceFile& file) { return !file.outline.functions.empty(); };
    if (std::ranges::none_of(facts_.tree->files(), has_code)) {
      return;
    }
    add_lines(
        {R"(add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fpermissive;-Wno-narrowing>"))",
         R"(add_compile_options("$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:)"
         R"(--expt-relaxed-constexpr;-Xcompiler=-fpermissive,-Wno-narrowing>"))"});
    build_.notes.emplace_back(
        "on Linux, -fpermissive, -Wno-narrowing and --expt-relaxed-constexpr now let pass what "
        "older compilers did");
  }

  /// Programs were not position-independent then, and such an archive's code seldom is.
  void allow_for_old_archives() {
    for (const std::string& name : facts_.linked_names) {
      const std::string file = "lib" + name + ".a";
      if (facts_.bundled.usable.contains(file) && !facts_.own_targets.contains(name)) {
        lines_.emplace_back(
            "add_link_options($<HOST_LINK:$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie>"
            ">)");
        build_.notes.push_back(fmt::format(
            "programs are linked with -no-pie, as they were when the tree's {} was built", file));
        return;
      }
    }
  }

  [[nodiscard]] std::vector<std::string> block() const {
    if (lines_.empty() && items_.empty()) {
      return {};
    }
    std::vector<std::string> block = {R"(if(CMAKE_SYSTEM_NAME STREQUAL "Linux"))"};
    for (const std::string& line : lines_) {
      block.push_back("  " + line);
    }
    if (!items_.empty()) {
      block.push_back(fmt::format("  link_libraries({})", fmt::join(items_, " ")));
    }
    block.emplace_back("endif()");
    return block;
  }

 private:
  [[nodiscard]] bool is_provided(const HostLibrary& library) const {
    if (library.title == "OpenMP") {
      return has_words_on_linux(facts_, "(?is)^(?!.*NVCC_FLAGS).*[^/]openmp|gomp");
    }
    const auto is_among_flags = [&](const std::string& name) {
      return has_words_on_linux(facts_, fmt::format(R"((?s)CMAKE_\w+_FLAGS\b.*-l\Q{}\E\b)", name));
    };
    // The C library has threads in it, and MPI may come with the compiler.
    return library.form == HostLibrary::Form::headers_only ||
           is_any_of(library.title, {"Threads", "MPI"}) || is_linked(library, facts_) ||
           std::ranges::any_of(names_to_link(library), is_among_flags);
  }

  void link(const std::vector<std::string>& items, std::string_view title,
            const std::string& reason) {
    items_.insert(items_.end(), items.begin(), items.end());
    build_.notes.push_back(
        fmt::format("{}, and the project did not link {} on Linux; it does now", reason, title));
  }

  const CMakeFacts& facts_;
  PortedBuild& build_;
  std::vector<std::string> lines_;
  std::vector<std::string> items_;
};

void note_missing_packages(const SourceNeeds& needs, const CMakeFacts& facts, PortedBuild& build) {
  for (const HostLibrary& library : host_libraries()) {
    if (library.installed_header.empty() || is_header_installed(library.installed_header)) {
      continue;
    }
    const auto names_it = [&](const std::string& name) {
      return has_item(names_to_link(library), name) && !facts.own_targets.contains(name) &&
             !facts.bundled.usable.contains("lib" + name + ".a");
    };
    const auto use = needs.libraries.find(&library);
    std::string reason;
    if (use != needs.libraries.end() && use->second.needs_installed_headers) {
      reason = use->second.reason;
    } else if (const auto linked = std::ranges::find_if(facts.linked_names, names_it);
               linked != facts.linked_names.end()) {
      reason = "the project links " + *linked;
    } else {
      continue;
    }
    build.missing_packages.insert(&library);
    build.notes.push_back(note_on_missing(library, reason));
  }
}

}  // namespace

std::vector<std::string> lines_for_unmet_needs(const CMakeFacts& facts, PortedBuild& build) {
  const SourceNeeds needs = find_source_needs(facts);
  NeedWriter writer(facts, build);
  if (!has_unknown_libraries(facts)) {
    for (const auto& [library, use] : needs.libraries) {
      writer.add_host_library(*library, use);
    }
    for (const auto& [name, reason] : needs.cuda_libraries) {
      if (!facts.is_optional) {
        writer.add_cuda_library(name, reason);
      }
    }
  }
  for (const std::string& folder : needs.folders) {
    writer.add_folder(folder);
  }
  writer.add_lines(lines_to_search_last(needs.unusable_copies, build.notes));
  if (facts.is_old) {
    writer.allow_for_old_code();
    writer.allow_for_old_archives();
  }
  if (!facts.fetches_packages) {
    note_missing_packages(needs, facts, build);
  }
  return writer.block();
}

}  // namespace cuweld
