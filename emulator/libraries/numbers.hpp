#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "cuComplex.h"
#include "cuweld/small_float_bits.h"
#include "library_types.h"
#include "runtime/library_work.hpp"

struct __half;         // NOLINT(bugprone-reserved-identifier): the name is CUDA's.
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier): the name is CUDA's.

// The numbers of cuBLAS and cuSPARSE. An array carries its type as a value, and arithmetic is done
// in double or in Complex, so that a routine is compiled twice and not for every mix of types.
namespace cuweld::emulator::algebra {

using Index = std::int64_t;
using Complex = std::complex<double>;

inline double conjugate(double value) { return value; }
inline Complex conjugate(Complex value) { return std::conj(value); }

template <typename T>
inline constexpr std::optional<cudaDataType> type_of = std::nullopt;
template <>
inline constexpr std::optional type_of<float> = CUDA_R_32F;
template <>
inline constexpr std::optional type_of<double> = CUDA_R_64F;
template <>
inline constexpr std::optional type_of<cuComplex> = CUDA_C_32F;
template <>
inline constexpr std::optional type_of<cuDoubleComplex> = CUDA_C_64F;
template <>
inline constexpr std::optional type_of<__half> = CUDA_R_16F;
template <>
inline constexpr std::optional type_of<__nv_bfloat16> = CUDA_R_16BF;
template <>
inline constexpr std::optional type_of<std::int32_t> = CUDA_R_32I;
template <>
inline constexpr std::optional type_of<std::int64_t> = CUDA_R_64I;

template <typename T>
concept Number = type_of<T>.has_value();

/// The type of a number's real part.
constexpr cudaDataType part_of(cudaDataType type) {
  switch (type) {
    case CUDA_C_8I:
      return CUDA_R_8I;
    case CUDA_C_16F:
      return CUDA_R_16F;
    case CUDA_C_16BF:
      return CUDA_R_16BF;
    case CUDA_C_32F:
      return CUDA_R_32F;
    case CUDA_C_64F:
      return CUDA_R_64F;
    default:
      return type;
  }
}

constexpr bool is_complex(cudaDataType type) { return part_of(type) != type; }

constexpr Index bytes_of(cudaDataType type) {
  const Index parts = is_complex(type) ? 2 : 1;
  switch (part_of(type)) {
    case CUDA_R_8I:
      return parts;
    case CUDA_R_16F:
    case CUDA_R_16BF:
      return 2 * parts;
    case CUDA_R_64F:
    case CUDA_R_64I:
      return 8 * parts;
    default:
      return 4 * parts;
  }
}

/// Calls `body` with a zero of the type in which numbers of `type` are worked on.
template <typename Body>
auto in_arithmetic_for(cudaDataType type, Body body) {
  if (is_complex(type)) {
    return body(Complex());
  }
  return body(0.0);
}

/// Numbers in the program's memory. It converts from the typed pointers of the libraries'
/// functions.
class Array {
 public:
  Array(const void* start, cudaDataType type) : start_(const_cast<void*>(start)), type_(type) {}
  template <Number T>
  Array(const T* start) : Array(start, type_of<T>.value_or(cudaDataType())) {}

  [[nodiscard]] void* start() const { return start_; }
  [[nodiscard]] cudaDataType type() const { return type_; }
  [[nodiscard]] Array from(Index first) const {
    return {as<char>() + first * bytes_of(type_), type_};
  }

  /// The memory of `count` numbers that are `step` apart. Each number is an access of its own, so
  /// --sanitize finds one that nothing wrote among others that were written.
  [[nodiscard]] Strided memory(Index count, Index step = 1) const {
    return {start_, static_cast<std::size_t>(bytes_of(type_)), static_cast<std::size_t>(count),
            step * bytes_of(type_)};
  }

  /// T is double or Complex.
  template <typename T>
  [[nodiscard]] T get(Index at) const {
    if constexpr (std::is_same_v<T, Complex>) {
      return get_complex(at);
    } else if (type_ == CUDA_R_32F) {
      return as<float>()[at];
    } else {
      return type_ == CUDA_R_64F ? as<double>()[at] : get_complex(at).real();
    }
  }

  void set(Index at, double value) const {
    if (type_ == CUDA_R_32F) {
      as<float>()[at] = static_cast<float>(value);
    } else if (type_ == CUDA_R_64F) {
      as<double>()[at] = value;
    } else {
      set(at, Complex(value));
    }
  }

  [[gnu::noinline]] void set(Index at, Complex value) const {
    if (is_complex(type_)) {
      set_part(2 * at, value.real());
      set_part(2 * at + 1, value.imag());
    } else {
      set_part(at, value.real());
    }
  }

 private:
  using Half = SmallFloatBits<10>;
  using Bfloat16 = SmallFloatBits<7>;

  template <typename T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

  [[nodiscard, gnu::noinline]] Complex get_complex(Index at) const {
    return is_complex(type_) ? Complex(get_part(2 * at), get_part(2 * at + 1)) : get_part(at);
  }

  [[nodiscard]] double get_part(Index at) const {
    switch (part_of(type_)) {
      case CUDA_R_8I:
        return as<std::int8_t>()[at];
      case CUDA_R_32I:
        return as<std::int32_t>()[at];
      case CUDA_R_16F:
        return Half::decode(as<std::uint16_t>()[at]);
      case CUDA_R_16BF:
        return Bfloat16::decode(as<std::uint16_t>()[at]);
      case CUDA_R_32F:
        return as<float>()[at];
      default:
        return as<double>()[at];
    }
  }

  void set_part(Index at, double value) const {
    switch (part_of(type_)) {
      case CUDA_R_32I:
        // A sum that is too large wraps round, as it does in 32 bits.
        as<std::int32_t>()[at] = static_cast<std::int32_t>(static_cast<std::int64_t>(value));
        break;
      case CUDA_R_64I:
        as<std::int64_t>()[at] = static_cast<std::int64_t>(value);
        break;
      case CUDA_R_16F:
        as<std::uint16_t>()[at] = Half::encode(value);
        break;
      case CUDA_R_16BF:
        as<std::uint16_t>()[at] = Bfloat16::encode(value);
        break;
      case CUDA_R_32F:
        as<float>()[at] = static_cast<float>(value);
        break;
      default:
        as<double>()[at] = value;
    }
  }

  void* start_;
  cudaDataType type_;
};

/// A factor such as alpha, for queued work. One on the host is copied at the call, since the
/// program may then change it. One on the device is read when the work runs.
class Scalar {
 public:
  Scalar(double value) : value_(value) {}
  Scalar(Array place, bool is_on_device) {
    if (is_on_device) {
      on_device_ = place;
    } else {
      value_ = place.get<Complex>(0);
    }
  }

  template <typename T>
  [[nodiscard]] T get() const {
    if (on_device_) {
      library_reads(on_device_->memory(1));
      return on_device_->get<T>(0);
    }
    if constexpr (std::is_same_v<T, Complex>) {
      return value_;
    } else {
      return value_.real();
    }
  }

 private:
  Complex value_;
  std::optional<Array> on_device_;
};

}  // namespace cuweld::emulator::algebra
