#pragma once

#include "driver/loops/analysis.hpp"

// Names the types of threads' values outside the loops over threads, where their slots are
// declared.
namespace cuweld::driver::loops {

std::string type_of_value(const Analysis& analysis, const Expression& value);

bool has_nameable_type(const Variable& variable);
/// A typedef for the name that ExpressionWriter::type_of gives.
std::string declare_type(const Analysis& analysis, const Variable& variable);

}  // namespace cuweld::driver::loops
