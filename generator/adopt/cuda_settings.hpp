#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "source/cmake_syntax.hpp"

// What the commands and variables of a project's own CMake files say about CUDA.
namespace cuweld {

/// What to link in place of -lNAME: CUDA:: targets, or an empty text for a library that no toolkit
/// has any more. Nothing if the name is to stay.
std::optional<std::string> link_items_for(std::string_view link_name);

/// What takes the place of one of FindCUDA's result variables.
struct Successor {
  /// For ${VARIABLE}.
  std::string value;
  /// For the bare name in a condition. Empty if no variable will do.
  std::string name = {};
};

std::optional<Successor> successor_of_variable(std::string_view name);

/// Commands that give these variables of FindCUDA's their values.
std::vector<std::string> definitions_of(const std::set<std::string>& variables);

/// Whether it sets a variable whose choice cuweld_enable_cuda makes.
bool chooses_toolchain(const CMakeCommand& command);

bool loads_find_cuda(const CMakeCommand& command);
bool compiles_with_find_cuda(const CMakeCommand& command);

bool makes_target(const CMakeCommand& command);
bool enables_cuda_language(const CMakeCommand& command);

/// Whether it asks for the behaviour of a CMake before 3.10, which CMake 4 refuses or warns of.
bool asks_for_old_cmake(const CMakeCommand& command);

}  // namespace cuweld
