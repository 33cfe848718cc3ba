#include "source/c_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "source/tokens.hpp"
#include "support/pattern.hpp"

namespace cuweld {
namespace {

using enum NumberType::Family;

// Fortran has no unsigned types, so those take the signed kind of their size.
constexpr std::array number_types = std::to_array<NumberType>({
    {"float", real, 4, "c_float"},
    {"double", real, 8, "c_double"},
    {"long double", real, 16, "c_long_double"},
    {"int", integer, 4, "c_int"},
    {"unsigned", integer, 4, "c_int"},
    {"short", integer, 2, "c_short"},
    {"unsigned short", integer, 2, "c_short"},
    {"long", integer, 8, "c_long"},
    {"unsigned long", integer, 8, "c_long"},
    {"long long", integer, 8, "c_long_long"},
    {"unsigned long long", integer, 8, "c_long_long"},
    {"signed char", integer, 1, "c_signed_char"},
    {"unsigned char", integer, 1, "c_signed_char"},
    {"size_t", integer, 8, "c_size_t"},
    {"intptr_t", integer, 8, "c_intptr_t"},
    {"uintptr_t", integer, 8, "c_intptr_t"},
    {"ptrdiff_t", integer, 8, "c_intptr_t"},
    {"int8_t", integer, 1, "c_int8_t"},
    {"uint8_t", integer, 1, "c_int8_t"},
    {"int16_t", integer, 2, "c_int16_t"},
    {"uint16_t", integer, 2, "c_int16_t"},
    {"int32_t", integer, 4, "c_int32_t"},
    {"uint32_t", integer, 4, "c_int32_t"},
    {"int64_t", integer, 8, "c_int64_t"},
    {"uint64_t", integer, 8, "c_int64_t"},
    {"bool", logical, 1, "c_bool"},
    {"_Bool", logical, 1, "c_bool"},
    {"char", character, 1, "c_char"},
});

const NumberType* find_by(std::string_view NumberType::* field, std::string_view value) {
  const auto* const found = std::ranges::find(number_types, value, field);
  return found != number_types.end() ? found : nullptr;
}

}  // namespace

std::string NumberType::in_fortran() const {
  constexpr std::array names = {"integer(", "real(", "logical(", "character(kind="};
  return fmt::format("{}{})", names.at(static_cast<std::size_t>(family)), kind);
}

CType read_c_type(std::string_view text) {
  const Tokens tokens(text);
  CType type;
  for (Index at = 0; at < tokens.size(); at = tokens.after(at)) {
    if (tokens.is_any(at, "* [ (")) {
      ++type.pointers;
    } else if (tokens.is_any(at, "& &&")) {
      type.is_reference = true;
    } else if (tokens[at] == "const") {
      type.is_const = type.is_const || type.pointers == 0;
    } else if (!tokens.is_any(at,
                              "volatile restrict __restrict __restrict__ extern static inline "
                              "\"C\" __host__ register")) {
      type.base
          .append(tokens.is_word(at) && tokens.is_word(at - 1) && !type.base.empty() ? " " : "")
          .append(tokens[at].text);
    }
  }
  // C takes these words in any order, and the table has the sign first.
  if (const Match late =
          search(type.base, "^(long long|long|short|int|char) (unsigned|signed)(.*)")) {
    type.base = fmt::format("{} {}{}", late[2], late[1], late[3]);
  }
  if (type.base == "signed") {
    type.base = "int";
  }
  type.base = pattern(R"(^std::(?=\w+_t$)|^signed (?!char)|(?<=long|short|unsigned) int$)")
                  .replace(type.base, "");
  type.number = find_by(&NumberType::c_name, type.base);
  return type;
}

const NumberType* number_of_kind(std::string_view kind) { return find_by(&NumberType::kind, kind); }

}  // namespace cuweld
