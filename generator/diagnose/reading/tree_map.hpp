#pragma once

#include <map>

#include "diagnose/reading/code_map.hpp"
#include "diagnose/reading/units.hpp"

namespace cuweld {

template <class Thing>
struct InFile {
  const CodeMap* map = nullptr;
  const Thing* thing = nullptr;

  const Thing* operator->() const { return thing; }
  explicit operator bool() const { return thing != nullptr; }
};

using TreeFunction = InFile<MappedFunction>;
using TreeVariable = InFile<MappedVariable>;

/// Whether a call with so many arguments may mean this function.
bool may_take(const TreeFunction& function, std::size_t count);

/// The maps of a tree's C++ and CUDA files, joined by names alone. Two programs' classes of one
/// name count as one.
class TreeMap {
 public:
  explicit TreeMap(const Project& project);

  /// The files that are sure to be compiled as C++.
  [[nodiscard]] const std::vector<const CodeMap*>& files() const { return files_; }
  [[nodiscard]] bool is_from_visual_studio() const { return is_from_visual_studio_; }
  /// False if the build asks GCC for an older standard.
  [[nodiscard]] bool is_cxx17() const { return is_cxx17_; }

  [[nodiscard]] const std::vector<TreeFunction>& functions(std::string_view name) const;
  [[nodiscard]] bool has_class(std::string_view name) const { return classes_.contains(name); }
  /// The class, and then the bases of it that are the tree's own, with theirs.
  [[nodiscard]] Words lineage_of(std::string_view name) const;
  /// A variable or a function, without those of its bases.
  [[nodiscard]] bool has_member(std::string_view owner, std::string_view name) const;
  [[nodiscard]] TreeVariable member(std::string_view owner, std::string_view name) const;
  [[nodiscard]] TreeVariable global(std::string_view name) const;
  /// What the word there refers to. It is empty if that is no variable, or is not known.
  [[nodiscard]] TreeVariable variable_at(const CodeMap& map, Index at) const;
  /// The same, but never another file's global, which may belong to another program.
  [[nodiscard]] TreeVariable sure_variable_at(const CodeMap& map, Index at) const;

 private:
  struct Members {
    Words bases;
    std::unordered_map<std::string_view, TreeVariable> variables;
    std::unordered_set<std::string_view> functions;
  };

  void add_names_of(const CodeMap& map);

  bool is_from_visual_studio_;
  bool is_cxx17_;
  std::vector<const CodeMap*> files_;
  std::unordered_map<std::string_view, std::vector<TreeFunction>> functions_;
  std::unordered_map<std::string_view, Members> classes_;
  std::unordered_map<std::string_view, TreeVariable> globals_;
};

}  // namespace cuweld
