#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "build/cmake/state.hpp"

namespace cuweld {

/// What the interpreters of one tree have been through.
struct CMakeCoverage {
  std::set<const SourceFile*> files = {};
  /// The add_subdirectory commands of those files that no branch has reached.
  std::set<const CMakeCommand*> unfollowed = {};
  /// One of them named a folder that could not be worked out.
  bool has_lost_a_folder = false;
  /// Arguments that may still be expanded. It bounds the work for loops and calls without end.
  std::ptrdiff_t budget = 4'000'000;
};

/// Follows a project's blocks, calls and files as CMake would, without running anything. Where a
/// condition is undecided it takes every branch, and what those do is conditional.
class CMakeInterpreter {
 public:
  CMakeInterpreter(CMakeState& state, CMakeCoverage& coverage)
      : state_(state), coverage_(coverage) {}

  void read_directory(const SourceFile& lists);

 private:
  /// Some commands of a file.
  struct Block {
    const SourceFile* file;
    std::span<const CMakeCommand> commands;
  };
  struct Callable {
    Block body;
    std::vector<TracedText> parameters;
    bool is_macro;
  };
  enum class Flow { onward, next_round, leave_loop, leave_file };

  Flow run(Block block);
  Flow run_repeatable(Block body);
  Flow run_if(Block block);
  Flow run_foreach(const CMakeCall& call, Block body);
  CMakeVariables::Values run_undecided(Block body);
  Flow run_command(const CMakeCall& call);
  Flow call_own(const Callable& callable, const CMakeCall& call);
  void read_file(const SourceFile& file);
  void add_subdirectory(const CMakeCall& call, const std::string& folder);
  void include(const CMakeCall& call);
  void find_package(const CMakeCall& call);
  [[nodiscard]] const SourceFile* find_module(const std::string& name) const;
  CMakeCall expand(const CMakeCommand& command, const SourceFile& file);
  void set_folder(const std::string& variable, const std::string& folder);

  CMakeState& state_;
  CMakeCoverage& coverage_;
  std::map<std::string, Callable> callables_;
  std::set<const SourceFile*> open_files_;
  int depth_ = 0;
  int branches_so_far_ = 0;
};

/// For project(), enable_language(), and every command whose work is not followed.
void run_other_command(const CMakeCall& call, CMakeState& state);

}  // namespace cuweld
