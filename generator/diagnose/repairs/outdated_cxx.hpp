#pragma once

#include "diagnose/reading/tree_map.hpp"

// C++ that GCC once accepted too.
namespace cuweld {

/// It calls those below too, each of which has a file of its name.
void check_outdated_cxx(const Project& project, Findings& findings);

void check_pointer_comparisons(const TreeMap& tree, Findings& findings);
void check_stream_tests(const TreeMap& tree, Findings& findings);

/// Whether the word there begins a list of exceptions that is not empty: `void f() throw(Error);`.
bool starts_exception_list(const Tokens& tokens, Index keyword);

}  // namespace cuweld
