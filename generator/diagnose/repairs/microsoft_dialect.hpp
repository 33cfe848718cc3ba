#pragma once

#include "diagnose/reading/tree_map.hpp"

// C++ that MSVC accepts, and GCC does not.
namespace cuweld {

/// It calls those below too, each of which has a file of its name.
void check_microsoft_dialect(const Project& project, Findings& findings);

void check_bound_locals(const TreeMap& tree, Findings& findings);
void check_bound_temporaries(const TreeMap& tree, Findings& findings);
void check_changed_types(const TreeMap& tree, Findings& findings);
void check_dependent_names(const TreeMap& tree, Findings& findings);
void check_hidden_friends(const TreeMap& tree, Findings& findings);
void check_integer_arguments(const TreeMap& tree, Findings& findings);
void check_late_declarations(const TreeMap& tree, Findings& findings);
void check_microsoft_macros(const TreeMap& tree, Findings& findings);
void check_old_declarations(const TreeMap& tree, Findings& findings);
void check_template_heads(const TreeMap& tree, Findings& findings);

}  // namespace cuweld
