// What the sources show that they need, and their old build did not have to say.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adopt/implied_libraries.hpp"
#include "adopt/include_folders.hpp"
#include "adopt/leniency.hpp"
#include "adopt/standards.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Kind = Setting::Kind;

/// A function that is named only where it is declared is not used, unless it needs no name for
/// that.
bool may_be_used(const Function& function, const SourceFile& file, const Reading& reading) {
  if (matches(function.text, R"(^operator|\W)") || contains(file.text(), "virtual")) {
    return true;
  }
  return std::ranges::any_of(reading.files, [&](const SourceFile* one) {
    const std::string_view text = one->text();
    return one == &file ? text.find(function.text) != text.rfind(function.text)
                        : contains(text, function.text);
  });
}

/// It is a device function that another file defines, or it launches a kernel from the device.
bool needs_device_link(const SourceTree& tree, const Reading& reading, const SourceFile& file,
                       const Function& function) {
  if (!function.is_device) {
    return false;
  }
  if (function.has_body) {
    return std::ranges::any_of(file.outline.launches, [&](const Mention& launch) {
      return !function.is_host && function.line <= launch.line && launch.line <= function.last_line;
    });
  }
  return !function.is_kernel &&
         std::ranges::any_of(tree.functions(function.text),
                             [&](const Definition& one) {
                               return one.function->has_body && one.file->kind == FileKind::cuda &&
                                      !one.file->is_included && !has_item(reading.files, one.file);
                             }) &&
         may_be_used(function, file, reading);
}

void add_cuda_needs(const SourceTree& tree, const Reading& reading, const PortedBuild& build,
                    PortedTarget& target, PortedSource& source) {
  for (const SourceFile* const file : reading.files) {
    if (!file->outline.device_lambdas.empty()) {
      add_once(source.settings, {Kind::option, "--extended-lambda"});
    }
    // A Makefile had to say so, where Visual Studio may have said it for one configuration.
    if (build.form == PortedBuild::Form::make || target.is_separable) {
      continue;
    }
    const auto needs_link = [&](const Function& function) {
      return needs_device_link(tree, reading, *file, function);
    };
    if (!file->outline.extern_device_variables.empty() ||
        std::ranges::any_of(file->outline.functions, needs_link)) {
      target.is_separable = true;
    }
  }
}

/// nvcc defines its own macro for C and C++ files too, which now go to their compiler directly.
void keep_nvccs_macro(const SourceTree& tree, PortedSource& source) {
  const SourceFile* const file = tree.at(source.path);
  const auto tests_it = [](const SourceFile* one) { return contains(one->text(), "__NVCC__"); };
  if (source.went_through_nvcc && file != nullptr && std::ranges::any_of(reach(*file), tests_it)) {
    add_once(source.settings, {Kind::define, "__NVCC__"});
  }
}

/// Eigen demands a version beside that macro. For host code, any recent one does.
void give_eigen_a_version(const Reading& reading, PortedSource& source) {
  const auto is_eigen = [](const ReadInclude& read) {
    return contains(read.include->text, "Eigen/");
  };
  if (has_item(source.settings, Setting{Kind::define, "__NVCC__"}) &&
      source.language != Language::cuda && std::ranges::any_of(reading.includes, is_eigen)) {
    add_once(source.settings, {Kind::define, "__CUDACC_VER_MAJOR__=13"});
    add_once(source.settings, {Kind::define, "__CUDACC_VER_MINOR__=0"});
  }
}

/// The release presets define NDEBUG, which would take out whatever assert() calls.
void keep_asserts(PortedSource& source) {
  const bool decides = std::ranges::any_of(source.settings, [](const Setting& one) {
    return one.kind == Kind::define && one.value.starts_with("NDEBUG");
  });
  if (!decides && source.language != Language::fortran) {
    add_once(source.settings, {Kind::option, "-UNDEBUG"});
  }
}

std::string ending_for(const PortedSource& source) {
  // Capitals have Fortran preprocessed, which the #include needs.
  if (source.language == Language::fortran) {
    return to_upper(fs::path(source.path).extension().string());
  }
  constexpr std::array endings = {".c", ".cpp", ".cu"};
  return endings.at(static_cast<std::size_t>(source.language));
}

/// CMake compiles a file in one language, and once for a target. Any other use goes through a
/// small file that includes it.
void separate_repeated_sources(PortedBuild& build) {
  std::map<std::string, Language> languages;
  for (PortedTarget& target : build.targets) {
    std::map<std::string, int> uses;
    for (PortedSource& source : target.sources) {
      const int use = ++uses[source.path];
      if (languages.try_emplace(source.path, source.language).first->second == source.language &&
          use == 1) {
        continue;
      }
      const fs::path original = source.path;
      source.path = fmt::format("cmake/again/{}_{}{}", pattern(R"(\W)").replace(source.path, "_"),
                                use, ending_for(source));
      build.files[source.path] =
          fmt::format("#include \"{}\"\n",
                      (original.is_absolute() ? original : "../.." / original).generic_string());
      add_once(build.notes, fmt::format("{} is compiled in more than one way, so {} includes it",
                                        original.generic_string(), source.path));
    }
  }
}

bool depends_on_ndebug(const SourceTree& tree) {
  return std::ranges::any_of(tree.files(), [](const SourceFile& file) {
    return file.is_code() && matches(file.text(), R"(\bassert\s*\(|\bNDEBUG\b)");
  });
}

}  // namespace

void complete_from_sources(PortedBuild& build, const SourceTree& tree, bool is_fixing) {
  const bool has_asserts = depends_on_ndebug(tree);
  IncludeWalker walker(tree);
  ImpliedLibraries libraries(build, tree);
  UnusableCopies copies;
  for (PortedTarget& target : build.targets) {
    std::vector<Reading> readings;
    for (PortedSource& source : target.sources) {
      settle_forced_includes(tree, source);
      keep_nvccs_macro(tree, source);
      share_folders_of_one_configuration(walker, build, source);
      const Reading& reading = readings.emplace_back(walker.read(source));
      add_missing_folders(reading, build, source);
      copies.insert(reading.unusable_copies.begin(), reading.unusable_copies.end());
      if (!reading.missing_folders.empty()) {
        // A new folder may also hold a header that was included before it was known.
        copies.merge(walker.read(source).unusable_copies);
      }
      add_folders_of_packages(reading, source);
      give_eigen_a_version(reading, source);
      libraries.add_for(reading, target);
      settle_standard(reading, build, source);
      if (source.language == Language::cuda) {
        add_cuda_needs(tree, reading, build, target, source);
      }
      allow_what_was_allowed(reading, build, source);
      if (has_asserts) {
        keep_asserts(source);
      }
      if (!is_fixing) {
        for (const ReadInclude& read : reading.includes) {
          forward_misspelt_include(read, build, source.settings);
        }
      }
    }
    allow_common_variables(readings, target);
  }
  for (PortedGpuFile& file : build.gpu_files) {
    const Reading reading = walker.read(file.source);
    add_missing_folders(reading, build, file.source);
    settle_standard(reading, build, file.source);
  }
  libraries.finish();
  build.lines_for_linux = lines_to_search_last(copies, build.notes);
  separate_repeated_sources(build);
}

}  // namespace cuweld
