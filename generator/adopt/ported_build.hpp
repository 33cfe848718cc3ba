#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "adopt/host_libraries.hpp"
#include "build/model.hpp"

// What is carried over from an old build, in the terms of the CMakeLists.txt that will be written.
namespace cuweld {

/// The builds in which something holds.
struct When {
  enum class Toolchain { any, windows, not_windows, msvc, not_msvc, intel, intel_fortran };
  enum class Configuration { any, debug, optimised };

  Toolchain toolchain = Toolchain::any;
  Configuration configuration = Configuration::any;

  [[nodiscard]] bool holds_on_linux() const {
    return toolchain != Toolchain::windows && toolchain != Toolchain::msvc;
  }
  [[nodiscard]] bool holds_on_linux(Configuration in) const {
    return holds_on_linux() && (configuration == Configuration::any || configuration == in);
  }
  bool operator==(const When&) const = default;
};

struct Setting {
  enum class Kind {
    define,
    include,
    option,
    forced_include,
    /// An option or a library in CMake's own words, such as ${OpenMP_CXX_FLAGS}.
    cmake_text,
    /// A library by its name, or by a path that begins with ./ or is absolute.
    library,
  };
  Kind kind;
  /// A file or a folder is relative to the tree, or absolute.
  std::string value;
  When when = {};
  /// For a forced include that is no file of the tree, and is looked for on the include path.
  bool is_by_name = false;

  bool operator==(const Setting&) const = default;
};

using Settings = std::vector<Setting>;

struct PortedSource {
  std::string path;
  Language language;
  /// Include folders are in the order in which they are searched.
  Settings settings = {};
  /// As -std spells it. Empty for the compiler's own.
  std::string standard = {};
  bool has_openmp = false;
  /// It is C or C++, and nvcc handed it to the host compiler.
  bool went_through_nvcc = false;
};

struct PortedTarget {
  /// Of the file that it makes, without an ending.
  std::string name;
  BuildTarget::Type type = BuildTarget::Type::program;
  /// Tells apart those that share a name.
  std::string folder = {};
  std::vector<PortedSource> sources = {};
  /// Indices into PortedBuild::targets.
  std::vector<std::size_t> uses = {};
  Settings libraries = {};
  Settings library_folders = {};
  std::vector<std::string> link_options = {};
  std::vector<std::string> cuda_libraries = {};
  std::set<const HostLibrary*> packages = {};
  /// Libraries, as libNAME, of which every object is linked.
  std::set<std::string> whole_archives = {};
  /// Those that have instructions of their own, such as 90a. The modules choose any others.
  std::vector<std::string> architectures = {};
  /// Resources and lists of exports.
  std::vector<std::string> windows_files = {};
  bool is_windowed = false;
  /// The old build made it only on request.
  bool is_left_out_of_all = false;
  bool allows_duplicate_symbols = false;
  bool has_static_msvc_runtime = false;
  bool is_separable = false;
  /// Its static libraries need each other.
  bool rescans_libraries = false;

  [[nodiscard]] bool has(Language language) const {
    return std::ranges::count(sources, language, &PortedSource::language) > 0;
  }
};

/// PTX, a cubin or a fatbin that a program loads as it runs.
struct PortedGpuFile {
  /// In the build folder.
  std::string path;
  std::string format;
  PortedSource source;
  std::vector<std::string> architectures = {};
  bool is_separable = false;
};

struct PortedBuild {
  enum class Form { cmake, make, visual_studio, loose_files };

  /// What was read, such as "the Makefile".
  std::string origin;
  Form form = Form::cmake;
  std::vector<PortedTarget> targets = {};
  std::vector<PortedGpuFile> gpu_files = {};
  std::vector<BuildTest> tests = {};
  /// So it was written for compilers that are long gone.
  bool names_dropped_architecture = false;
  /// On Windows the old build has copies of its own of these.
  std::set<const HostLibrary*> packages_not_for_windows = {};
  /// Those that the build needs and this machine lacks.
  std::set<const HostLibrary*> missing_packages = {};
  /// Commands that hold for every target, outside Windows.
  std::vector<std::string> lines_for_linux = {};
  /// All that could not be carried over.
  std::vector<std::string> notes = {};
  /// Files to add to the tree, or to change in it.
  FileSet files = {};
};

/// Whether cuweld may write this path: it is free, or has what cuweld wrote there before.
using IsOurs = std::function<bool(const std::string& path)>;

/// Adds a library by its bare name, to the list where it belongs.
void add_library(PortedTarget& target, const std::string& name, When when = {});

/// Windows has these in its C library, under no name of their own.
inline bool is_part_of_libc(std::string_view library) {
  return library == "m" || library == "dl" || library == "rt";
}

/// Carries over the targets of a Makefile or of Visual Studio's projects.
PortedBuild port_build(const Build& build, PortedBuild::Form form, const IsOurs& is_ours);

/// Works out programs from their sources alone.
PortedBuild read_loose_files(const SourceTree& tree);

/// A script that compiles a program knows its flags, which the sources cannot tell. One that lists
/// fewer sources than the program needs is out of date.
PortedBuild read_sources_and_scripts(const SourceTree& tree, const IsOurs& is_ours);

/// The first of Make, Visual Studio and the bare sources that gives anything to build. What the
/// others said is kept. If `has_cmake_below`, the CMake projects in subfolders go before a build
/// with no CUDA, and the result then has only their form.
PortedBuild read_old_build(const SourceTree& tree, const std::vector<std::string>& variables,
                           const IsOurs& is_ours, bool has_cmake_below);

/// Adds what the sources show that they need, and their old build did not have to say.
/// `is_fixing` says that the sources' own faults are being mended too.
void complete_from_sources(PortedBuild& build, const SourceTree& tree, bool is_fixing);

/// The top CMakeLists.txt and, for a suite, one in the folder of each program.
FileSet write_cmake_lists(const PortedBuild& build, const SourceTree& tree, const std::string& name,
                          const IsOurs& is_ours);

/// Changes a CMake project in place. PortedBuild::files has the changed files' new bytes.
PortedBuild convert_cmake(const SourceTree& tree, const std::string& name);

}  // namespace cuweld
