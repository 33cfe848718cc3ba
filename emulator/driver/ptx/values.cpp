#include "driver/ptx/values.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>

#include "driver/ptx/refusal.hpp"
#include "support/text.hpp"

namespace cuweld::driver::ptx {
namespace {

struct Special {
  std::string_view name;
  std::string_view code;
};

constexpr std::array special_vectors = {
    Special{"%tid", "::threadIdx"},
    Special{"%ntid", "::blockDim"},
    Special{"%ctaid", "::blockIdx"},
    Special{"%nctaid", "::gridDim"},
};

constexpr std::array special_scalars = {
    Special{"WARP_SZ", "32"},
    Special{"%laneid", "::cuweld::emulator::lane()"},
    Special{"%warpid", "cuweld_ptx::warp_in_block()"},
    Special{"%nwarpid", "cuweld_ptx::warps_in_multiprocessor()"},
    Special{"%smid", "cuweld_ptx::multiprocessor()"},
    Special{"%nsmid", "cuweld_ptx::multiprocessor_count()"},
    Special{"%lanemask_eq", "cuweld_ptx::own_lane()"},
    Special{"%lanemask_lt", "cuweld_ptx::lower_lanes()"},
    Special{"%lanemask_le", "~cuweld_ptx::higher_lanes()"},
    Special{"%lanemask_gt", "cuweld_ptx::higher_lanes()"},
    Special{"%lanemask_ge", "~cuweld_ptx::lower_lanes()"},
    Special{"%clock", "::cuweld_clock64()"},
    Special{"%clock64", "::cuweld_clock64()"},
    Special{"%clock_hi", "(::cuweld_clock64() >> 32)"},
    Special{"%globaltimer", "::cuweld_clock64()"},
    Special{"%globaltimer_lo", "::cuweld_clock64()"},
    Special{"%globaltimer_hi", "(::cuweld_clock64() >> 32)"},
    Special{"%dynamic_smem_size", "cuweld_ptx::dynamic_shared_bytes()"},
    Special{"%total_smem_size", "cuweld_ptx::total_shared_bytes()"},
};

[[noreturn]] void refuse_numeral(std::string_view numeral) {
  throw Refusal(fmt::format("{} is not a number in PTX", numeral));
}

/// The letter after a leading 0, in lower case.
char prefix_of(std::string_view numeral) {
  return numeral.size() > 1 && numeral[0] == '0' ? to_lower(numeral.substr(1, 1))[0] : ' ';
}

template <typename Number, typename Notation>
Number read_digits(std::string_view numeral, std::string_view digits, Notation notation) {
  Number number{};
  const char* const first = std::to_address(digits.begin());
  const char* const last = std::to_address(digits.end());
  const auto [end, error] = std::from_chars(first, last, number, notation);
  if (error != std::errc{} || end != last) {
    refuse_numeral(numeral);
  }
  return number;
}

std::uint64_t read_integer(std::string_view numeral) {
  const std::string_view digits =
      numeral.substr(0, numeral.size() - (numeral.ends_with('U') ? 1 : 0));
  switch (prefix_of(digits)) {
    case 'x':
      return read_digits<std::uint64_t>(numeral, digits.substr(2), 16);
    case 'b':
      return read_digits<std::uint64_t>(numeral, digits.substr(2), 2);
    default:
      return read_digits<std::uint64_t>(numeral, digits, digits.starts_with('0') ? 8 : 10);
  }
}

/// 0f3F800000 and 0d3FF0000000000000 are the bits of a float and of a double.
std::uint64_t read_real(std::string_view numeral, bool as_double) {
  double value = 0;
  if (prefix_of(numeral) == 'f') {
    const auto bits = read_digits<std::uint32_t>(numeral, numeral.substr(2), 16);
    if (!as_double) {
      return bits;
    }
    value = std::bit_cast<float>(bits);
  } else if (prefix_of(numeral) == 'd') {
    value = std::bit_cast<double>(read_digits<std::uint64_t>(numeral, numeral.substr(2), 16));
  } else {
    value = read_digits<double>(numeral, numeral, std::chars_format::general);
  }
  return as_double ? std::bit_cast<std::uint64_t>(value)
                   : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

}  // namespace

int bits_of_type(std::string_view type) {
  if (type == "pred") {
    return 1;
  }
  if (is_any_of(type, {"f16x2", "bf16x2"})) {
    return 32;
  }
  const std::size_t digits = std::min(type.find_first_of("0123456789"), type.size());
  const bool is_type = is_any_of(type.substr(0, digits), {"b", "u", "s", "f", "bf", "tf"}) &&
                       is_any_of(type.substr(digits), {"2", "4", "8", "16", "32", "64", "128"});
  return is_type ? leading_number(type.substr(digits)) : 0;
}

bool is_real_numeral(std::string_view numeral) {
  const char prefix = prefix_of(numeral);
  return prefix == 'f' || prefix == 'd' ||
         (prefix != 'x' && numeral.find_first_of(".eE") != std::string_view::npos);
}

unsigned long long bits_of_numeral(std::string_view numeral, std::string_view type,
                                   bool is_negated) {
  if (!is_real_numeral(numeral)) {
    return is_negated ? 0 - read_integer(numeral) : read_integer(numeral);
  }
  const int bits = bits_of_type(type);
  if (bits != 32 && bits != 64) {
    throw Refusal(fmt::format("{} cannot be given as a .{} in PTX", numeral, type));
  }
  return read_real(numeral, bits == 64) ^ (is_negated ? std::uint64_t{1} << (bits - 1) : 0);
}

std::optional<std::string> special_register(std::string_view name) {
  for (const Special& special : special_scalars) {
    if (special.name == name) {
      return std::string(special.code);
    }
  }
  for (const Special& special : special_vectors) {
    if (name.starts_with(special.name) &&
        is_any_of(name.substr(special.name.size()), {".x", ".y", ".z"})) {
      return fmt::format("{}{}", special.code, name.substr(special.name.size()));
    }
  }
  return std::nullopt;
}

}  // namespace cuweld::driver::ptx
