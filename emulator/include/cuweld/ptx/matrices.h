// PTX's small matrices, which are spread over the registers of a warp. In an 8 by 8 tile of them,
// lanes 4n to 4n + 3 hold row n, one after another.
#pragma once

#include "../warp.h"
#include "conversions.h"
#include "memory.h"

namespace cuweld {
namespace emulator {
namespace ptx {

// While it lives, each lane of the warp can see what the others have given.
template <typename T>
class Shown {
 public:
  Shown(const T* own, Site site) : first_lane_(thread_in_block() / 32 * 32), site_(site) {
    posted_by(thread_in_block()) = own;
    __syncwarp(~0u, site_);
  }
  ~Shown() { __syncwarp(~0u, site_); }
  Shown(const Shown&) = delete;
  Shown& operator=(const Shown&) = delete;

  const T* by(unsigned lane) const { return static_cast<const T*>(posted_by(first_lane_ + lane)); }

 private:
  unsigned first_lane_;
  Site site_;
};

// Lane n gives the address of row n % 8 of tile n / 8.
template <Modifier trans, Modifier space, int tiles>
Vector<tiles> load_matrix(u64 address, Site site = {}) {
  const Shown<u16> rows(pointer<space, u16>(address), site);
  const unsigned row = lane() / 4;
  const unsigned column = lane() % 4 * 2;
  Vector<tiles> result = {};
  for (unsigned tile = 0; tile < tiles; ++tile) {
    for (unsigned i = 0; i < 2; ++i) {
      const u64 element = trans == dot_trans ? rows.by(8 * tile + column + i)[row]
                                             : rows.by(8 * tile + row)[column + i];
      result.at[tile] |= element << 16 * i;
    }
  }
  return result;
}

inline u64 transpose_matrix(u64 own, Site site = {}) {
  const Shown<u64> pairs(&own, site);
  const unsigned row = lane() / 4;
  const unsigned column = lane() % 4 * 2;
  u64 result = 0;
  for (unsigned i = 0; i < 2; ++i) {
    result |= u64(u16(*pairs.by(4 * (column + i) + row / 2) >> row % 2 * 16)) << 16 * i;
  }
  return result;
}

// The `count` numbers that a register of a matrix holds. A double holds each of them exactly.
template <typename T>
struct Elements {
  enum { count = 4 / sizeof(T) };
  static double read(u64 a, unsigned nth) { return T(a >> width<T>() * nth); }
};
template <unsigned bits, bool has_sign>
struct Elements<Narrow<bits, has_sign>> {
  enum { count = 32 / bits };
  static double read(u64 a, unsigned nth) {
    return has_sign ? part_of<s32>(a, bits, nth) : part_of<u32>(a, bits, nth);
  }
};
template <int fraction_bits>
struct Elements<SmallFloats<fraction_bits, 1>> {
  enum { count = 2 };
  static double read(u64 a, unsigned nth) {
    return number<dot_none, SmallFloats<fraction_bits, 1>>(a, nth);
  }
};
template <>
struct Elements<tf32> {
  enum { count = 1 };
  static double read(u64 a, unsigned) { return as<f32>(a & ~low_bits(13)); }
};
template <>
struct Elements<f32> {
  enum { count = 1 };
  static double read(u64 a, unsigned) { return as<f32>(a); }
};
template <>
struct Elements<f64> {
  enum { count = 1 };
  static double read(u64 a, unsigned) { return as<f64>(a); }
};

template <Modifier satfinite, typename T>
u64 matrix_element(double sum, std::true_type /*is_integer*/) {
  return u32(satfinite == dot_satfinite ? saturated<T>(s64(sum)) : s64(sum));
}
// Tensor cores cut a float short, and do not round it.
template <Modifier satfinite, typename T>
u64 matrix_element(double sum, std::false_type /*is_integer*/) {
  return Format<T>::round(sum, std::is_same<T, f32>::value ? rz : rn);
}

// D = A * B + C. A and D have one tile of rows or two, and A's registers go down before they go
// across. B is held transposed. Each sum is rounded once, where a GPU's may differ in its last
// bits.
template <Modifier satfinite, typename D, typename A, typename B, typename C, int d_length,
          int a_length, int b_length, int c_length>
Vector<d_length> multiply_matrices(Vector<a_length> a, Vector<b_length> b, Vector<c_length> c,
                                   Site site = {}) {
  constexpr unsigned count = Elements<A>::count;
  constexpr unsigned tiles_down = a_length / b_length;
  static_assert(d_length * Elements<D>::count == 2 * tiles_down &&
                    c_length * Elements<C>::count == 2 * tiles_down,
                "the vectors of mma do not have the lengths that its shape needs");
  struct Share {
    double a[a_length][count];
    double b[b_length][count];
  } own;
  for (unsigned i = 0; i < count; ++i) {
    for (int at = 0; at < a_length; ++at) own.a[at][i] = Elements<A>::read(a.at[at], i);
    for (int at = 0; at < b_length; ++at) own.b[at][i] = Elements<B>::read(b.at[at], i);
  }

  const Shown<Share> shares(&own, site);
  Vector<d_length> d = {};
  for (unsigned nth = 0; nth < 2 * tiles_down; ++nth) {
    const unsigned row = lane() / 4;
    const unsigned column = lane() % 4 * 2 + nth % 2;
    double sum = Elements<C>::read(c.at[nth / Elements<C>::count], nth % Elements<C>::count);
    for (unsigned quarter = 0; quarter < 4; ++quarter) {
      const Share& left = *shares.by(4 * row + quarter);
      const Share& right = *shares.by(4 * column + quarter);
      for (unsigned across = 0; across < b_length; ++across) {
        for (unsigned i = 0; i < count; ++i) {
          const double x = left.a[across * tiles_down + nth / 2][i];
          const double y = right.b[across][i];
          sum = std::is_same<A, f64>::value ? std::fma(x, y, sum) : x * y + sum;
        }
      }
    }
    d.at[nth / Elements<D>::count] |= matrix_element<satfinite, D>(sum, std::is_integral<D>())
                                      << nth % Elements<D>::count * 16;
  }
  return d;
}

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld
