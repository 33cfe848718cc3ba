#include "adopt/build.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diagnose/project.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Kind = Setting::Kind;

/// An #include that works on Windows only, by its letter case or its backslashes.
void forward_misspelt_includes(const SourceTree& tree, const SourceFile& file, Build& build,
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

void complete_source(const SourceTree& tree, Build& build, BuildSource& source) {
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
        is_listed(setting.value, "98 03 11 14") &&
        external_include(*file, cccl_headers) != nullptr) {
      add_once(build.notes,
               fmt::format("C++{} became C++17 where Thrust or CUB is used, as CUDA 13 demands",
                           setting.value));
      setting.value = "17";
    }
  }
}

/// CMake compiles a file in one language, and once for a target. Any other use goes through a
/// small file that includes it.
void separate_repeated_sources(Build& build) {
  std::map<std::string, Language> languages;
  for (BuildTarget& target : build.targets) {
    std::map<std::string, int> uses;
    for (BuildSource& source : target.sources) {
      const int use = ++uses[source.path];
      if (languages.try_emplace(source.path, source.language).first->second == source.language &&
          use == 1) {
        continue;
      }
      const fs::path original = source.path;
      const std::string ending =
          source.language == Language::fortran
              ? to_upper(original.extension().string())
              : split(".c .cpp .cu", ' ')[static_cast<std::size_t>(source.language)];
      source.path = fmt::format("cmake/again/{}_{}{}", pattern(R"(\W)").replace(source.path, "_"),
                                use, ending);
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

std::optional<Language> language_by_name(const fs::path& path) {
  switch (kind_of(path)) {
    case FileKind::c:
      return Language::c;
    case FileKind::cxx:
      return Language::cxx;
    case FileKind::cuda:
      return Language::cuda;
    case FileKind::fortran:
      return Language::fortran;
    default:
      return std::nullopt;
  }
}

bool is_in_toolkit(std::string_view path) {
  return matches(
      path,
      R"((?i)^(?:/|[a-z]:)(?:.*[/\\])?(?:cuda(?:toolkit)?(?:[-_/\\]?v?[\d.]+)?|cuweld-toolkit|nvidia-cuda-toolkit)(?:[/\\]+(?:bin[/\\]+\.\.|targets[/\\]+[^/\\]+))?(?:[/\\]+(?:bin|include|lib|lib64|lib32|nvvm)\b.*|[/\\]*)$|^/(?:include|lib|lib64)/?$)");
}

void add_library(BuildTarget& target, const std::string& name) {
  if (name == "pthread") {
    target.packages.insert("Threads");
  } else if (is_listed(name, "gomp omp iomp5")) {
    target.packages.insert("OpenMP");
  } else if (matches(name, "^(mpi(ch|_cxx|cxx|_mpifh|fort)?|msmpi)$")) {
    target.packages.insert("MPI");
  } else if (name == "cuda" || name == "nvidia-ml") {
    add_once(target.cuda_libraries, name == "cuda" ? "cuda_driver" : "nvml");
  } else if (
      matches(
          name,
          R"(^(cublas(Lt)?|cufftw?|curand|cusparse|cusolver|npp[cs]|nppi\w+|nvrtc|nvjpeg|cupti|culibos)(_static)?$)")) {
    add_once(target.cuda_libraries, name);
  } else if (!is_listed(name, "cudart cudart_static cudadevrt stdc++ gfortran g2c")) {
    add_once(target.libraries, name);
  }
}

void complete_from_sources(Build& build, const SourceTree& tree) {
  const bool has_asserts = calls_assert(tree);
  std::set<std::string> headers;
  for (const SourceFile& file : tree.files()) {
    if (file.kind == FileKind::header &&
        !headers.insert(fs::path(file.path).filename().string()).second) {
      build.has_shadowed_headers = true;
    }
  }
  for (BuildTarget& target : build.targets) {
    for (BuildSource& source : target.sources) {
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
