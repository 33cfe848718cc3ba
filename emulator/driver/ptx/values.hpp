#pragma once

#include <optional>
#include <string>
#include <string_view>

// The C++ for values that an instruction can read without declaring them.
namespace cuweld::driver::ptx {

/// The width of a type such as "u32", "f16x2" or "pred". 0 for any other word.
int bits_of_type(std::string_view type);

bool is_real_numeral(std::string_view numeral);

/// The bits of a numeral that an instruction of this type is given. Throws a Refusal if it is none.
unsigned long long bits_of_numeral(std::string_view numeral, std::string_view type,
                                   bool is_negated = false);

/// For names such as %laneid and %tid.x.
std::optional<std::string> special_register(std::string_view name);

}  // namespace cuweld::driver::ptx
