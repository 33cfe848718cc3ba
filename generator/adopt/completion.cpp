// What the sources show that they need, and their old build did not have to say.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adopt/ported_build.hpp"
#include "cuda/releases.hpp"
#include "diagnose/includes.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Kind = Setting::Kind;

/// An #include that works on Windows only, by its letter case or its backslashes.
void forward_misspelt_includes(const SourceTree& tree, const SourceFile& file, PortedBuild& build,
                               std::vector<Setting>& settings) {
  for (std::size_t i = 0; i < file.included.size(); ++i) {
    const Include& include = file.outline.includes[i];
    const SourceFile* const meant =
        file.included[i] == nullptr && !include.is_angled ? tree.nearest_to(include.text) : nullptr;
    if (meant == nullptr || !to_lower("/" + meant->path)
                                 .ends_with(to_lower("/" + replace_all(include.text, "\\", "/")))) {
      if (contains(include.text, "\\")) {
        add_once(build.notes,
                 fmt::format("{}:{} includes \"{}\"; outside Windows it needs forward slashes",
                             file.path, include.line, include.text));
      }
    } else if (!contains(include.text, "\\")) {
      const fs::path forward = fs::path("cmake/spellings") / include.text;
      build.files[forward.generic_string()] = fmt::format(
          "// The sources spell this header in another case than its file has.\n#include \"{}\"\n",
          fs::path(meant->path).lexically_relative(forward.parent_path()).generic_string());
      add_once(settings, {Kind::include, "cmake/spellings"});
    }
  }
}

void complete_source(const SourceTree& tree, PortedBuild& build, PortedSource& source) {
  const SourceFile* const file = tree.at(source.path);
  if (file == nullptr) {
    return;
  }
  for (const SourceFile* one : reach(*file)) {
    forward_misspelt_includes(tree, *one, build, source.settings);
    if (source.language == Language::cuda && !one->outline.device_lambdas.empty()) {
      add_once(source.settings, {Kind::option, "--extended-lambda"});
    }
  }
  for (Setting& setting : source.settings) {
    if (setting.kind == Kind::standard && source.language != Language::c &&
        is_too_old_for_cccl("c++" + setting.value) &&
        external_include(*file, is_cccl_header) != nullptr) {
      add_once(build.notes,
               fmt::format("C++{} became C++17 where Thrust or CUB is used, as CUDA 13 demands",
                           setting.value));
      setting.value = "17";
    }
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

bool calls_assert(const SourceTree& tree) {
  return std::ranges::any_of(tree.files(), [](const SourceFile& file) {
    return file.is_code() && matches(file.text(), R"(\bassert\s*\()");
  });
}

}  // namespace

void complete_from_sources(PortedBuild& build, const SourceTree& tree) {
  const bool has_asserts = calls_assert(tree);
  std::set<std::string> headers;
  for (const SourceFile& file : tree.files()) {
    if (file.kind == FileKind::header &&
        !headers.insert(fs::path(file.path).filename().string()).second) {
      build.has_shadowed_headers = true;
    }
  }
  for (PortedTarget& target : build.targets) {
    for (PortedSource& source : target.sources) {
      complete_source(tree, build, source);
      // The release presets define NDEBUG, which would take out whatever assert() calls.
      const bool decides = std::ranges::any_of(source.settings, [](const Setting& one) {
        return one.kind == Kind::define && one.value.starts_with("NDEBUG");
      });
      if (has_asserts && !decides && source.language != Language::fortran) {
        add_once(source.settings, {Kind::option, "-UNDEBUG"});
      }
    }
  }
  separate_repeated_sources(build);
}

}  // namespace cuweld
