#pragma once

#include "diagnose/reading/code_map.hpp"

namespace cuweld {

/// Reads `static const Point* p`, in which the name may be lacking. Its type is empty if the tokens
/// are something else.
MappedVariable read_variable(const Tokens& tokens, Index first);

/// Reads `int a = 1, *b, c[2];`. Empty if the statement declares nothing.
std::vector<MappedVariable> read_variable_list(const Tokens& tokens, Index first);

}  // namespace cuweld
