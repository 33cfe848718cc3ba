#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "build/model.hpp"
#include "cuda/libraries.hpp"
#include "diagnose/finding.hpp"

namespace cuweld {

class Units;

/// Whether something is so. Where that cannot be told it may be, and `doubt` says why.
struct Verdict {
  bool may_be_so = false;
  Doubt doubt = {};

  explicit operator bool() const { return may_be_so; }
};

/// One of the times that a source is compiled.
struct Use {
  const BuildTarget* target;
  const BuildSource* source;
};

struct LibraryCall {
  std::string_view function;
  const Library* library;
};

/// A source tree, and the model of its build. Each answer is worked out when it is first wanted.
class Project : public SourceTree {
 public:
  enum class BuildFiles { all, only_cmake };

  using SourceTree::SourceTree;
  Project(fs::path root, BuildFiles build_files)
      : SourceTree(std::move(root)), build_files_(build_files) {}
  Project(const SourceTree& before, const FileSet& written, BuildFiles build_files)
      : SourceTree(before, written), build_files_(build_files) {}
  /// For a log that belongs to no folder.
  static Project without_files() {
    // The linter misses that the inherited constructor is explicit, so braces would not compile.
    // NOLINTNEXTLINE(modernize-return-braced-init-list)
    return Project(fs::path(), std::vector<fs::path>());
  }

  [[nodiscard]] const Build& build() const;
  [[nodiscard]] const std::vector<Use>& uses_of(const SourceFile& file) const;

  /// The first flag that fits, of any step or of none. Null if there is none.
  [[nodiscard]] const Flag* find_flag(const FlagTest& test) const;
  /// All that have this role, of any step or of none.
  [[nodiscard]] std::vector<const Flag*> flags_with(Role role) const;

  /// Whether a host compiler builds this file by itself, and in the language of its ending.
  [[nodiscard]] Verdict is_host_source(const SourceFile& file) const;

  /// For each of CUDA's libraries, the first of its functions that the file's host code is sure to
  /// call.
  [[nodiscard]] const std::vector<LibraryCall>& library_calls(const SourceFile& file) const;

  /// What each source includes and names. See reading/units.hpp.
  [[nodiscard]] const Units& units() const;

  [[nodiscard]] bool has_code() const;
  [[nodiscard]] bool uses_cuda() const;

 private:
  [[nodiscard]] const std::optional<Place>& sign_of_other_language(FileKind kind) const;

  BuildFiles build_files_ = BuildFiles::all;
  mutable std::optional<Build> build_;
  mutable std::shared_ptr<const Units> units_;
  mutable std::unordered_map<const SourceFile*, std::vector<Use>> uses_;
  mutable std::map<FileKind, std::optional<Place>> signs_of_other_language_;
  mutable std::unordered_map<const SourceFile*, std::vector<LibraryCall>> library_calls_;
};

/// Whether the step has no such flag. If it may have more flags than were seen, that is in doubt.
Verdict step_lacks(const Step& step, const FlagTest& test);

/// Why a step may not be what runs, or may have more flags.
Doubt doubt_or_condition(const Step& step);

/// Asks whether sources are compiled without a flag that few builds have. A file's own commands
/// decide. Where those are not known, the flag counts as absent unless it stands somewhere else.
class RareFlag {
 public:
  RareFlag(const Project& project, FlagTest test) : project_(project), test_(std::move(test)) {}
  RareFlag(const Project& project, Role role)
      : RareFlag(project, [role](const Flag& flag) { return flag.role == role; }) {}

  [[nodiscard]] Verdict is_absent_for(const SourceFile& file) const;

 private:
  const Project& project_;
  FlagTest test_;
  mutable std::optional<const Flag*> anywhere_;
};

/// Calls `visit` once for each file that a host source of this kind is sure to include, itself
/// too. What `visit` adds to `findings` is in doubt if it is in doubt who compiles the source,
/// and is only a warning if the build leaves the source out.
void for_each_host_file(
    const Project& project, FileKind kind, Findings& findings,
    const std::function<void(const SourceFile& source, const SourceFile& file)>& visit);

}  // namespace cuweld
