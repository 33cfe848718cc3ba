#pragma once

#include <array>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/process.hpp"

namespace cuweld {

struct TracedCommand {
  fs::path folder;
  std::vector<std::string> words;

  /// Make ran a program that it had built, perhaps to generate a source.
  [[nodiscard]] bool is_own_program() const { return words.size() == 1; }
};

/// The tracer stands in for these too. They only finish files, so there is nothing to note.
inline constexpr std::array<std::string_view, 2> finishing_tools = {"ranlib", "strip"};

/// How each file that the tracer leaves begins. Its path follows.
inline constexpr std::string_view stand_in_mark = "#!/bin/sh\n# traced as ";

/// A copy of a tree in which make runs with compilers that only take notes.
class Scratch {
 public:
  explicit Scratch(const fs::path& tree);

  /// The copy of the tree.
  [[nodiscard]] const fs::path& root() const { return root_; }

  /// The commands that make runs in a folder of the tree. `complaint` gets its first error.
  std::vector<TracedCommand> trace(const fs::path& folder,
                                   const std::vector<std::string>& arguments,
                                   std::string& complaint) const;

  /// Runs make again so that the programs that it builds with host compilers really work.
  void run_with_real_compilers(const fs::path& folder,
                               const std::vector<std::string>& arguments) const;

  /// The path that a file was made under, before any mv or cp.
  [[nodiscard]] std::string first_name_of(const std::string& path) const;

  /// A path of a traced command: relative to the tree if it is in or near it, and else absolute.
  [[nodiscard]] std::string locate(const fs::path& folder, const std::string& path) const;

 private:
  [[nodiscard]] Command make_command(const fs::path& folder,
                                     const std::vector<std::string>& arguments) const;
  void copy_entry(const fs::path& from, const fs::path& to, int links_followed);
  void copy_makefile(const fs::path& from, const fs::path& to);

  TemporaryFolder temporary_;
  fs::path tree_;
  fs::path mirror_;
  fs::path root_;
  fs::path tools_;
  std::size_t outside_budget_ = 5000;
};

}  // namespace cuweld
