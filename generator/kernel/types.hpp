#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cuda/types.hpp"
#include "kernel/includes.hpp"
#include "source/c_types.hpp"
#include "source/type_definitions.hpp"

// Looks up the types that a kernel's declaration names.
namespace cuweld {

/// A type without its pointers and qualifiers.
struct ValueType {
  /// With its namespaces.
  std::string spelling;
  TypeFamily family = TypeFamily::record;
  /// 0 if it is not known.
  int bytes = 0;
  /// The number type that it is, or that it is another name for.
  const NumberType* number = nullptr;
  const ToolkitType* toolkit = nullptr;
  bool is_projects = false;
  /// "struct" or "enum", where C must have that before the name.
  std::string keyword = {};
  /// What a kernel has in its place, if device code cannot use this type.
  std::string on_device = {};
  /// Why C cannot have it. Empty if it can.
  std::string not_in_c = {};
  bool has_pointers = false;
  bool has_default_constructor = true;
  Includes includes = {};

  [[nodiscard]] std::string c_spelling() const {
    return keyword.empty() ? spelling : keyword + " " + spelling;
  }
};

class TypeFinder {
 public:
  /// Where several headers define a name, one that the `near` sources include is meant.
  TypeFinder(const SourceTree& tree, std::vector<const SourceFile*> near)
      : tree_(tree), near_(std::move(near)) {}

  /// `base` is as CType has it. Throws, with the reason, if no kernel can have such a type.
  const ValueType& find(const std::string& base);

  /// For the types, device functions and constants that some code mentions.
  Includes includes_for(std::string_view code);

 private:
  struct Found {
    const SourceFile* file;
    TypeDefinition definition;
  };

  const std::multimap<std::string, Found>& definitions();
  [[nodiscard]] std::vector<const SourceFile*> nearest_headers(
      const std::vector<const SourceFile*>& files) const;
  std::optional<ValueType> look_up(const std::string& base, int depth);
  const Found* definition_of(const std::string& name, bool is_tag);
  ValueType describe(const Found& found, int depth);
  std::vector<const SourceFile*> files_that_define(const std::string& word);
  std::string why_not_c(const SourceFile& header);

  const SourceTree& tree_;
  std::vector<const SourceFile*> near_;
  std::optional<std::multimap<std::string, Found>> definitions_;
  std::map<std::string, ValueType> types_;
};

}  // namespace cuweld
