#pragma once

#include "diagnose/project.hpp"

// On Windows, a loader such as GLEW or glad must fetch OpenGL's newer functions as the program
// runs. On Linux, the system's library has them all.
namespace cuweld {

/// Finds a glad that stayed on its user's machine, and a helper_gl.h that clashes with GLEW.
void check_opengl_loaders(const Project& project, Findings& findings);

}  // namespace cuweld
