#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cuda/command_line.hpp"
#include "source/place.hpp"
#include "source/source_tree.hpp"

// What a project's build does, in the same terms whichever build system it is written for. Paths
// are relative to the tree, or absolute.
namespace cuweld {

enum class Language { c, cxx, cuda, fortran };

/// By the file's ending; nothing for what is no source.
std::optional<Language> language_by_name(const fs::path& path);

/// As CMake spells it: C, CXX, CUDA or Fortran.
std::string_view cmake_name_of(Language language);

enum class BuildSystem { cmake, make, script, msbuild };

/// Why something cannot be told, as a clause for the user. It is empty where there is no doubt.
using Doubt = std::string;

/// An option or an input of a command. The value of one that names a file is a path of the tree.
struct Flag : Argument {
  enum class Recipient { tool, host_compiler, linker };

  /// Where it was written, which may be in a variable's value.
  Place place = {};
  /// False if it is there only when some condition holds.
  bool is_certain = true;
  /// What -Xcompiler, -Xlinker or -Wl, hands on follows that flag, as flags of their own.
  Recipient recipient = Recipient::tool;
  /// Debug or Release, if Visual Studio has it in just that one.
  std::string configuration = {};
  /// Visual Studio's project asks for it, and it means nothing outside Windows.
  bool is_for_windows = false;
  /// It names an object or a library that the build makes.
  bool is_made_here = false;

  /// The bare name of the library that it links, by -l or by a path. Empty for any other flag.
  [[nodiscard]] std::string_view library_name() const;
};

using FlagTest = std::function<bool(const Flag&)>;

/// One run of a compiler, a linker or an archiver.
struct Step {
  BuildSystem system;
  Program program;
  /// Where a flag for it would be added.
  Place place = {};
  std::vector<Flag> flags = {};
  /// False if it runs only when some condition holds.
  bool is_certain = true;
  /// Why it may have more flags than these.
  Doubt doubt = {};

  [[nodiscard]] Tool tool() const { return program.tool; }
  [[nodiscard]] bool is_written_by_hand() const {
    return system == BuildSystem::make || system == BuildSystem::script;
  }
  /// The first flag that fits, or null.
  [[nodiscard]] const Flag* find(const FlagTest& test) const;
  [[nodiscard]] const Flag* find(Role role) const;
  [[nodiscard]] bool has(Role role) const { return find(role) != nullptr; }
  [[nodiscard]] Role goal() const;
};

/// Many sources may share a step.
using SharedStep = std::shared_ptr<const Step>;

struct BuildSource {
  std::string path;
  /// Null if the tree does not have it.
  const SourceFile* file = nullptr;
  /// What it is compiled as, which its ending need not say.
  Language language = Language::c;
  SharedStep compile = {};
  /// False if it is in the target only when some condition holds.
  bool is_certain = true;
  /// CMake passes over it, since its language is not enabled.
  bool is_ignored = false;
};

/// A CMakeLists.txt that no other adds, with all that it adds.
struct CMakeProject {
  const SourceFile* file = nullptr;
  /// Its project() command, if it has one.
  Place place = {};
  bool has_cuda_language = false;
  /// Why it may enable more languages than were seen.
  Doubt language_doubt = {};
  /// Another CMakeLists.txt may add it, by a name that could not be worked out.
  bool may_be_added = false;
};

struct BuildTarget {
  enum class Type {
    program,
    archive,
    shared,
    /// Sources that are compiled, and not linked into a file of their own.
    objects,
  };

  /// CMake's or Visual Studio's name for it, or else its file's name without the ending.
  std::string name;
  Type type = Type::program;
  /// Where it is made, or for CMake the folder that its sources are named from.
  std::string folder = {};
  Place place = {};
  std::vector<BuildSource> sources = {};
  /// The libraries that it links, as indices into Build::targets.
  std::vector<std::size_t> uses = {};
  /// Null if nothing links it. For CMake it holds all that the target's libraries bring.
  SharedStep link = {};

  /// A Makefile builds it for its goal `test` or `check`, and not by default.
  bool is_only_for_tests = false;

  // These two are for Visual Studio's projects.
  /// Its .rc and .def files.
  std::vector<std::string> windows_files = {};
  /// It starts at WinMain, and has no console.
  bool is_windowed = false;

  // The rest is for CMake's targets.
  std::shared_ptr<const CMakeProject> project = {};
  /// The add_executable or add_library that makes this target and no other, or null.
  const CMakeCommand* command = nullptr;
  /// Whether cuweld_use_cuda is called on it.
  bool uses_cuweld = false;

  [[nodiscard]] bool is_static() const { return type == Type::archive || type == Type::objects; }
};

/// PTX, a cubin or a fatbin that the build leaves as a file, for a program to load.
struct GpuFile {
  std::string path;
  /// The flag of its step that has the role gpu_output tells the format.
  BuildSource source;
};

/// A run of one of the build's programs, by a Makefile's goal `test` or `check`.
struct BuildTest {
  /// An index into Build::targets.
  std::size_t target = 0;
  std::vector<std::string> arguments = {};
  /// Where it runs.
  std::string folder = {};
};

/// An assignment in any build file, or a setting of Visual Studio's.
struct BuildVariable {
  std::string name;
  std::string value;
  Place place;
};

/// What a Makefile offers the person who runs it.
struct MakefileChoices {
  const SourceFile* file = nullptr;

  /// The variables that its conditions test, each with a value that makes its test true.
  std::vector<BuildVariable> switches = {};
};

/// The lines of a file between a test of CUDA's version and the end of its last branch.
struct VersionChoice {
  const SourceFile* file = nullptr;
  unsigned first_line = 0;
  unsigned last_line = 0;
};

struct Build {
  std::vector<BuildTarget> targets = {};
  std::vector<GpuFile> gpu_files = {};
  std::vector<BuildTest> tests = {};
  /// Every step, also those whose sources could not be told.
  std::vector<SharedStep> steps = {};
  /// Flags that some build file has, and that could not be tied to a step.
  std::vector<Flag> stray_flags = {};
  std::vector<BuildVariable> variables = {};
  std::vector<std::shared_ptr<const CMakeProject>> cmake_projects = {};
  std::vector<MakefileChoices> makefiles = {};
  /// Each is a VAR=value with which make was seen to compile CUDA sources that it otherwise omits.
  std::vector<std::string> cuda_switches = {};
  std::vector<VersionChoice> version_choices = {};
  /// Where scripts run cmake.
  std::vector<Place> cmake_calls = {};
  /// The toolkit's build rules, wherever a Visual Studio project imports them.
  std::vector<Place> toolkit_imports = {};
  /// Build files that no reader understands, such as setup.py.
  std::vector<const SourceFile*> unread_files = {};
  /// What the build does that the model cannot hold, and what a reader passed over.
  std::vector<std::string> notes = {};
  /// How many folders make was run in, if the build was traced.
  std::size_t traced_folders = 0;
  /// Sources and headers that the build's own rules wrote then. One that only a real compiler
  /// could have written is empty.
  FileSet generated_files = {};

  SharedStep add_step(Step step);
  [[nodiscard]] bool has_sources() const;
  /// The target, then the archives and objects that go into it.
  [[nodiscard]] std::vector<const BuildTarget*> parts_of(const BuildTarget& target) const;
};

}  // namespace cuweld
