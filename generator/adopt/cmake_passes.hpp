#pragma once

#include "adopt/cmake_edits.hpp"
#include "adopt/cmake_facts.hpp"

// The passes that change a project's own CMake file. They run in this order, and each is in a file
// of its own.
namespace cuweld {

/// Gives packages, folders and sources the letter case that their files have.
void respell_names(CMakeEdits& edits, const CMakeFacts& facts);

/// Replaces the author's own paths, unlists absent headers, and keeps searches for sources out of
/// cuweld's folders.
void convert_paths(CMakeEdits& edits, const CMakeFacts& facts);

/// Takes out what cuweld_enable_cuda decides, and what today's CMake and compilers would refuse.
void convert_setup(CMakeEdits& edits, const CMakeFacts& facts);

/// Replaces FindCUDA's result variables and paths into a toolkit.
void convert_variables(CMakeEdits& edits, const CMakeFacts& facts);

/// Replaces the names of libraries.
void convert_libraries(CMakeEdits& edits, const CMakeFacts& facts);

/// Lets the build go on past searches that can no longer succeed.
void convert_searches(CMakeEdits& edits, const CMakeFacts& facts);

/// Raises standards that are too old for the libraries in use. Gives true if it has left one for
/// host code that .cu files would inherit, and cannot have.
bool raise_standards(CMakeEdits& edits, const CMakeFacts& facts);

/// Takes out architectures, and the flags that would stop a build with today's compilers.
void convert_flags(CMakeEdits& edits, const CMakeFacts& facts);

/// Mends the targets, rules and subfolders that today's CMake would refuse.
void convert_targets(CMakeEdits& edits, const CMakeFacts& facts);

/// Replaces cuda_add_executable and the other commands of FindCUDA.
void convert_find_cuda_commands(CMakeEdits& edits, const CMakeFacts& facts);

/// Notes the lines whose meaning for .cu files changes with FindCUDA gone.
void note_differences_from_find_cuda(CMakeEdits& edits, const CMakeFacts& facts);

/// Puts what only Windows or macOS can do under a test for it.
void guard_other_platforms(CMakeEdits& edits, const CMakeFacts& facts);

/// Takes out the branches and loops that the other passes have emptied.
void remove_emptied_blocks(CMakeEdits& edits);

}  // namespace cuweld
