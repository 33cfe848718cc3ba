#pragma once

#include <string_view>

#include "diagnose/reading/file_names.hpp"

// Which header of the system or the toolkit declares a name.
namespace cuweld {

struct DeclaringHeader {
  std::string_view header;
  /// The namespace of its names. It is empty for a header of C.
  std::string_view scope;
  std::string_view functions;
  std::string_view other_names = {};
  /// For a header of C, the one that has its names in std too.
  std::string_view header_with_std = {};
  bool is_on_windows = true;
  /// Other libraries have these names too, so they count only with their scope.
  std::string_view common_names = {};
};

/// Null if it is not known. A name with no scope may be found in std.
const DeclaringHeader* header_that_declares(const NameUse& use);

/// Whether any known header declares something of this name.
bool is_declared_name(std::string_view name);

}  // namespace cuweld
