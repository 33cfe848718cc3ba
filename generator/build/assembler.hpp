#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "build/model.hpp"

namespace cuweld {

/// Follows objects and archives from the commands that make them to those that link them, and so
/// finds the targets of a Makefile or a script.
class Assembler {
 public:
  /// Gives the path that a file was made under, before any mv or cp.
  using Renames = std::function<std::string(const std::string&)>;

  /// For commands that were worked out from a file's text. Their paths may be partly unknown, so an
  /// input is also matched by its file name alone.
  Assembler(const SourceTree& tree, Build& build) : tree_(tree), build_(build) {}
  /// For commands that really ran. Of two that make one file, only the later counts.
  Assembler(const SourceTree& tree, Build& build, Renames renames)
      : tree_(tree), build_(build), renames_(std::move(renames)) {}

  /// `folder` is where the command runs. Its flags' paths must be the tree's already.
  void add(Step step, const std::string& folder);

  /// Gathers the objects that nothing linked into one more target.
  void finish();

  /// The index of the target that makes each file.
  [[nodiscard]] const std::map<std::string, std::size_t>& targets() const { return targets_; }

 private:
  struct Object {
    std::vector<BuildSource> sources;
    bool is_linked = false;
  };

  [[nodiscard]] bool has_run() const { return static_cast<bool>(renames_); }
  std::optional<BuildSource> source_for(const Flag& input, const SharedStep& step);
  void compile(const SharedStep& step, const std::string& folder);
  Object& new_object(const std::string& path, bool is_certain);
  void link(Step step, const std::string& folder);
  bool take_made_input(const std::string& path, BuildTarget& target);
  bool take_own_library(const std::string& name, BuildTarget& target) const;
  std::vector<Object*> objects_named(const std::string& path);

  const SourceTree& tree_;
  Build& build_;
  Renames renames_;
  std::map<std::string, Object> objects_;
  std::multimap<std::string, Object*> objects_by_name_;
  /// Sources whose objects were overwritten before anything linked them.
  std::vector<BuildSource> overwritten_;
  std::map<std::string, std::size_t> targets_;
  std::map<std::string, std::size_t> libraries_by_name_;
};

}  // namespace cuweld
