#pragma once

#include <functional>
#include <string_view>

#include "source/source_tree.hpp"

// What a source's #include lines tell of its needs.
namespace cuweld {

using HeaderTest = std::function<bool(std::string_view header)>;

/// The first include, in `file` or what it is sure to include, that is outside the project and
/// passes the test.
const Include* external_include(const SourceFile& file, const HeaderTest& test);

/// Whether nothing that `source` includes can declare the runtime.
bool lacks_runtime_header(const SourceFile& source);

/// For a header in the toolkit's include folder, and one in its include/cccl.
bool is_toolkit_header(std::string_view header);
bool is_cccl_header(std::string_view header);

}  // namespace cuweld
