#pragma once

#include "diagnose/finding.hpp"
#include "diagnose/project.hpp"

// A project's own names that today's headers on Linux have too.
namespace cuweld {

/// It calls those below too.
void check_name_clashes(const Project& project, Findings& findings);

/// Finds `#define E 2.718` above a header that has a template parameter E. The repair hides the
/// macro from that header. Moving either line could change what other macros configure.
void check_macros_above_headers(const Project& project, Findings& findings);

/// Finds `const float M_PI = 3.14f` below math.h. The repair undefines the macro, so that the
/// project's own value stays in use.
void check_names_of_macros(const Project& project, Findings& findings);

/// Finds `using namespace thrust;` outside all functions and namespaces.
void check_thrust_namespace(const Project& project, Findings& findings);

}  // namespace cuweld
