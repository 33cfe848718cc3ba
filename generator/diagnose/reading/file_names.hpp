#pragma once

#include <string_view>
#include <unordered_set>
#include <vector>

#include "diagnose/reading/linux_code.hpp"
#include "source/source_tree.hpp"

namespace cuweld {

/// A name that is not a member's.
struct NameUse {
  enum class Form {
    call,
    /// A name, `<` or `::` follows it, as they follow a type.
    type,
    other,
  };

  std::string_view name;
  /// The word before its `::`, if it has one.
  std::string_view scope;
  unsigned line = 0;
  Form form = Form::other;
  /// It stands under no #if that may be false on Linux.
  bool is_certain = true;
  /// It is in a macro, which may never be used.
  bool is_in_macro = false;
  /// It is called with something like `list.begin()` first.
  bool is_given_iterator = false;
};

/// The names in the part of a file that Linux may compile.
struct FileNames {
  /// The first use of each name in each way.
  std::vector<NameUse> uses;
  /// What it may declare, in any scope. In doubt a name counts, since it is then left alone.
  std::unordered_set<std::string_view> declared;
  /// For each of outline.includes.
  std::vector<Presence> includes;
};

FileNames read_file_names(const SourceFile& file, const LinuxCode& code);

}  // namespace cuweld
