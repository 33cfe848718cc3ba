// The part of cuRAND's device API that is not in its headers. It is in the runtime because programs
// use that API without linking cuRAND.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <vector>

#include "curand_normal.h"
#include "cuweld/math.h"
#include "runtime/messages.hpp"
#include "runtime/process_wide.hpp"

namespace cuweld::emulator {
namespace {

/// A step of XORWOW or of MRG32k3a is linear, so any number of steps is one matrix. This holds the
/// matrices for 1, 2, 4, 8... steps, and so jumps by one product for each bit of the distance.
template <typename Matrix>
class Jumps {
 public:
  using Vector = typename Matrix::Vector;

  Jumps() {
    powers_.reserve(Matrix::largest_shift + 64);
    powers_.emplace_back(Matrix::step);
    while (powers_.size() < Matrix::largest_shift + 64) {
      const Matrix& half = powers_.back();
      powers_.emplace_back([&](const Vector& vector) { return half.times(half.times(vector)); });
    }
  }

  void jump(unsigned* words, unsigned long long count, unsigned shift) const {
    Vector vector{};
    std::copy_n(words, vector.size(), vector.begin());
    for (; count != 0; count &= count - 1) {
      vector = powers_[shift + std::countr_zero(count)].times(vector);
    }
    std::copy(vector.begin(), vector.end(), words);
  }

 private:
  std::vector<Matrix> powers_;
};

/// A matrix of 160 by 160 bits. It keeps the image of each value of each four bits of a vector, so
/// a product takes 40 look-ups.
class XorwowMatrix {
 public:
  using Vector = std::array<unsigned, 5>;
  static constexpr unsigned largest_shift = xorwow_subsequence_shift;

  static Vector step(const Vector& vector) {
    curandStateXORWOW state{};
    std::copy(vector.begin(), vector.end(), state.v);
    step_xorwow(state.v);
    return std::to_array(state.v);
  }

  template <typename Map>
  explicit XorwowMatrix(Map map) {
    for (std::size_t digit = 0; digit < digits; ++digit) {
      for (unsigned bit = 1; bit < 16; bit *= 2) {
        Vector unit{};
        unit[digit / 8] = bit << digit % 8 * 4;
        const Vector image = map(unit);
        for (unsigned lower_bits = 0; lower_bits < bit; ++lower_bits) {
          images_[digit][bit + lower_bits] = sum(image, images_[digit][lower_bits]);
        }
      }
    }
  }

  [[nodiscard]] Vector times(const Vector& vector) const {
    Vector result{};
    for (std::size_t digit = 0; digit < digits; ++digit) {
      result = sum(result, images_[digit][vector[digit / 8] >> digit % 8 * 4 & 15]);
    }
    return result;
  }

 private:
  static constexpr std::size_t digits = 40;

  static Vector sum(const Vector& a, const Vector& b) {
    return {a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3], a[4] ^ b[4]};
  }

  std::array<std::array<Vector, 16>, digits> images_{};
};

/// A matrix of 3 by 3, modulo the recurrence's prime.
template <typename Recurrence>
class MrgMatrix {
 public:
  using Vector = std::array<unsigned, 3>;
  static constexpr unsigned largest_shift = mrg_sequence_shift;

  static Vector step(const Vector& vector) {
    curandStateMRG32k3a state{};
    std::copy(vector.begin(), vector.end(), state.s1);
    Recurrence::step(state.s1);
    return std::to_array(state.s1);
  }

  template <typename Map>
  explicit MrgMatrix(Map map)
      : columns_{map(Vector{1, 0, 0}), map(Vector{0, 1, 0}), map(Vector{0, 0, 1})} {}

  [[nodiscard]] Vector times(const Vector& vector) const {
    Vector result{};
    for (std::size_t row = 0; row < 3; ++row) {
      unsigned long long sum = 0;
      for (std::size_t column = 0; column < 3; ++column) {
        sum += Recurrence::multiply(columns_[column][row], vector[column]);
      }
      result[row] = sum % Recurrence::modulus;
    }
    return result;
  }

 private:
  std::array<Vector, 3> columns_;
};

}  // namespace

curandStateXORWOW jumped(curandStateXORWOW state, unsigned long long count,
                         unsigned shift) noexcept {
  process_wide<Jumps<XorwowMatrix>>().jump(state.v, count, shift);
  // The counter has 32 bits, so a whole subsequence brings it back to where it was.
  if (shift < 32) {
    state.d += xorwow_counter_step * static_cast<unsigned>(count << shift);
  }
  return state;
}

curandStateMRG32k3a jumped(curandStateMRG32k3a state, unsigned long long count,
                           unsigned shift) noexcept {
  process_wide<Jumps<MrgMatrix<FirstMrg>>>().jump(state.s1, count, shift);
  process_wide<Jumps<MrgMatrix<SecondMrg>>>().jump(state.s2, count, shift);
  return state;
}

double normal_quantile(double probability) noexcept { return normcdfinv(probability); }

void refuse_empty_direction_vectors() noexcept {
  stop_program(
      "curand_init was given direction vectors of zeros, as curandGetDirectionVectors gives for "
      "the dimensions that are not emulated",
      "use fewer dimensions or vectors of your own, or build with NVIDIA's toolkit");
}

}  // namespace cuweld::emulator
