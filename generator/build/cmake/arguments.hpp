#pragma once

#include <optional>
#include <string>
#include <vector>

#include "build/cmake/state.hpp"

// From a command's arguments as they are written to their values.
namespace cuweld {

/// Of a variable that nothing here sets, it is unknown, unless CMake or a known package sets it.
TracedText value_of_variable(const std::string& name, const CMakeVariables& variables,
                             Origin where_used);

CMakeCall expand_call(const CMakeCommand& command, const SourceFile& file,
                      const CMakeVariables& variables);

/// Whether CMake takes a value for false.
bool is_false_constant(std::string_view value);

/// The outcome of an if() or an elseif(), or nothing if it depends on the machine or on choices.
std::optional<bool> decide_condition(const CMakeCall& call, const CMakeState& state);

/// $<TARGET_OBJECTS:name> becomes this and the name.
inline constexpr std::string_view objects_mark = "/@objects/";

/// Replaces generator expressions. `language` is CMake's name for what is being compiled, if
/// anything is. The text under an undecided condition stays, as conditional.
TracedText evaluate_expressions(const TracedText& text, std::string_view language = {});

}  // namespace cuweld
