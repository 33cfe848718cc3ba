#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "build/cmake/variables.hpp"
#include "build/model.hpp"

// What CMake would know after configuring a project, as far as reading its files can tell.
namespace cuweld {

/// By CMake's own names, such as COMPILE_OPTIONS. Each value is a list.
using Properties = std::map<std::string, TracedText, std::less<>>;

/// Empty if it is not set.
const TracedText& property_in(const Properties& properties, std::string_view name);

struct CMakeDirectory {
  /// A folder of the tree.
  std::string folder;
  /// Once it has been read, this also holds its variables for flags, such as CMAKE_CUDA_FLAGS.
  Properties properties = {};
  /// Why its targets may get more flags than were seen.
  Doubt doubt = {};
};

struct CMakeTarget {
  std::string name;
  /// Nothing for an interface or an imported library, which builds nothing.
  std::optional<BuildTarget::Type> type;
  const CMakeDirectory* directory = nullptr;
  Place place = {};
  /// Its first target_link_libraries, if it has one.
  Place link_place = {};
  const CMakeCommand* command = nullptr;
  /// The undecided branch that it was made in, or 0.
  int branch = 0;
  /// SOURCES and the lists of folders hold whole paths.
  Properties properties = {};
  Doubt doubt = {};
  bool uses_cuweld = false;
  /// FindCUDA compiles its .cu files, whatever languages are enabled.
  bool uses_find_cuda = false;
};

struct CMakeState {
  const SourceTree& tree;
  Build& build;
  std::shared_ptr<CMakeProject> project;

  CMakeVariables variables = {};
  std::deque<CMakeDirectory> directories = {};
  CMakeDirectory* directory = nullptr;
  std::deque<CMakeTarget> targets = {};
  /// Aliases are here too. Branches that exclude each other can make several of one name.
  std::multimap<std::string, CMakeTarget*> targets_by_name = {};
  /// By the source's path in the tree.
  std::map<std::string, Properties> source_properties = {};
  /// A command that may define targets which cannot be seen, such as an unknown find_package.
  Place foreign_targets = {};
  /// The undecided branch that the present command is in, or 0.
  int branch = 0;
  /// How many loops and calls it is in.
  int repeating_blocks = 0;

  [[nodiscard]] std::vector<CMakeTarget*> targets_named(const std::string& name) const;
  /// Notes a command that may define targets and enable languages unseen.
  void note_unread_code(const Place& place, std::string_view what);
  /// A path as CMake holds it, seen from the present directory.
  [[nodiscard]] std::string whole_path(const std::string& path) const;
};

/// A command, with its variables replaced and its lists taken apart.
struct CMakeCall {
  const CMakeCommand& command;
  Place place;
  std::vector<TracedText> arguments;

  /// Empty past the last argument.
  [[nodiscard]] const std::string& word(std::size_t index) const;
  /// The number of arguments, if none is `keyword`.
  [[nodiscard]] std::size_t index_of(std::string_view keyword) const;
  [[nodiscard]] bool has(std::string_view keyword) const {
    return index_of(keyword) < arguments.size();
  }
  /// The arguments from `first` up to `end`, as one list.
  [[nodiscard]] TracedText list(std::size_t first, std::size_t end = SIZE_MAX) const;
  /// Text that this command supplies by itself.
  [[nodiscard]] TracedText text(std::string_view text) const {
    return {text, {place.file, place.line}};
  }
};

/// Stands for the tree's root in CMake's paths, so that the root's own name cannot split a list.
inline constexpr std::string_view source_root = "/@source";
inline constexpr std::string_view binary_root = "/@binary";

/// A path that starts with source_root becomes relative to the tree. Any other stays.
std::string tree_path(const std::string& whole_path);

// Each of these carries out the call and gives true, if it is one of its commands.
bool run_data_command(const CMakeCall& call, CMakeState& state);
bool run_target_command(const CMakeCall& call, CMakeState& state);

}  // namespace cuweld
