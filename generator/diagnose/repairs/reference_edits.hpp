#pragma once

#include <set>

#include "diagnose/reading/tree_map.hpp"

// Lets a function take a temporary for a parameter `Vec& v`. Where the function only reads numbers
// from it, the parameter becomes const. Elsewhere that could start a chain of errors, so the
// function stays as it is and gets an overload, which does just what MSVC did:
//
//   float length(Vec& v);
//   inline float length(Vec&& v) { return length(v); }
namespace cuweld {

/// All the declarations of one function, with its definition.
using Declarations = std::vector<TreeFunction>;

/// Whether it is a reference to a class, through which the object can be changed.
bool refers_to_changeable_object(const MappedFunction& function, const MappedVariable& variable);

/// Whether the function only reads numbers from the parameter at this position.
bool can_become_const(const TreeMap& tree, const Declarations& all, std::size_t position);

/// Empty if no edit is certain.
std::vector<SourceEdit> edits_to_take_temporaries(const TreeMap& tree, const Declarations& all,
                                                  const std::set<std::size_t>& parameters);

}  // namespace cuweld
