// The fragments of nvcuda::wmma, and which lane of a warp holds which element of their matrices.
// NVIDIA does not promise that, but programs count on it, so it is as on compute capability 8.0.
#pragma once

#include <type_traits>

#include "../cuda_bf16.h"
#include "../cuda_fp16.h"
#include "atomics.h"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}
namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
}  // namespace experimental

}  // namespace wmma
}  // namespace nvcuda

namespace cuweld {
namespace emulator {

// An element of `bits` is kept in a Storage, which may hold several.
template <typename Element, typename Storage = Element, unsigned bits = 8 * sizeof(Storage)>
struct FragmentElement {
  using element_type = Element;
  using storage_element_type = Storage;
  using fill_argument_type = Storage;
  static constexpr unsigned width = bits;
  static constexpr unsigned packing = 8 * sizeof(Storage) / bits;
};

}  // namespace emulator
}  // namespace cuweld

namespace nvcuda {
namespace wmma {

template <typename T>
struct helper_traits : cuweld::emulator::FragmentElement<T> {};
template <>
struct helper_traits<precision::tf32> : cuweld::emulator::FragmentElement<precision::tf32, float> {
};
template <>
struct helper_traits<experimental::precision::u4>
    : cuweld::emulator::FragmentElement<experimental::precision::u4, unsigned, 4> {};
template <>
struct helper_traits<experimental::precision::s4>
    : cuweld::emulator::FragmentElement<experimental::precision::s4, int, 4> {};
template <>
struct helper_traits<experimental::precision::b1>
    : cuweld::emulator::FragmentElement<experimental::precision::b1, unsigned, 1> {};

}  // namespace wmma
}  // namespace nvcuda

namespace cuweld {
namespace emulator {

// A matrix of `lines` by `length` is cut into tiles of eight lines. Each line of a tile is shared
// by four lanes in a row, which hold `run` elements each. Every lane has a run of every tile. With
// 16 by 16 and runs of 2, lane 5 has these elements:
//
//              places 2 and 3    places 10 and 11
//   line 1     x[0], x[1]        x[4], x[5]
//   line 9     x[2], x[3]        x[6], x[7]
//
// There the tiles go down first. They do so in bands of `band` tiles, which is 1 to go across
// first.
template <unsigned lines, unsigned length, unsigned run, unsigned band>
struct Tiling {
  static constexpr unsigned across = length / (4 * run);
  static constexpr unsigned per_lane = lines * length / 32;

  static constexpr unsigned line_of(unsigned lane, unsigned index) {
    return lane / 4 + 8 * (index / run % band + index / (run * band * across) * band);
  }
  static constexpr unsigned place_of(unsigned lane, unsigned index) {
    return lane % 4 * run + index % run + 4 * run * (index / (run * band) % across);
  }
};

// Says for each lane's element where it is in the matrix, whose lines are its rows or its columns.
template <typename Tiles, bool lines_are_rows>
struct Placement {
  static constexpr unsigned per_lane = Tiles::per_lane;

  static constexpr unsigned row_of(unsigned lane, unsigned index) {
    return lines_are_rows ? Tiles::line_of(lane, index) : Tiles::place_of(lane, index);
  }
  static constexpr unsigned column_of(unsigned lane, unsigned index) {
    return lines_are_rows ? Tiles::place_of(lane, index) : Tiles::line_of(lane, index);
  }
};

// An operand's run fills a register of 32 bits.
template <typename T>
constexpr unsigned operand_run() {
  return nvcuda::wmma::helper_traits<T>::width > 32 ? 1
                                                    : 32 / nvcuda::wmma::helper_traits<T>::width;
}

template <typename Use, int m, int n, int k, typename T>
struct PlacementOf;
template <int m, int n, int k, typename T>
struct PlacementOf<nvcuda::wmma::matrix_a, m, n, k, T>
    : Placement<Tiling<m, k, operand_run<T>(), (m == 8 ? 1 : 2)>, true> {};
template <int m, int n, int k, typename T>
struct PlacementOf<nvcuda::wmma::matrix_b, m, n, k, T>
    : Placement<Tiling<n, k, operand_run<T>(), (n == 32 ? 2 : 1)>, false> {};
template <int m, int n, int k, typename T>
struct PlacementOf<nvcuda::wmma::accumulator, m, n, k, T>
    : Placement<Tiling<m, n, 2, (m == 8 ? 1 : 2)>, true> {};
// The hardware works out a product of 8 by 32 as its transpose.
template <typename T>
struct PlacementOf<nvcuda::wmma::accumulator, 8, 32, 16, T>
    : Placement<Tiling<32, 8, 2, 2>, false> {};

// Whether tensor cores multiply operands of type T into sums of type Sum, in this shape.
template <int m, int n, int k, typename T, typename Sum>
struct HasProduct {
  template <typename... Choices>
  using Of = IsOneOf<T, Choices...>;
  template <typename... Choices>
  using Into = IsOneOf<Sum, Choices...>;
  using u4 = nvcuda::wmma::experimental::precision::u4;
  using s4 = nvcuda::wmma::experimental::precision::s4;
  using b1 = nvcuda::wmma::experimental::precision::b1;

  static constexpr bool is_usual = k == 16 && m * n == 256 && (m == 8 || m == 16 || m == 32);
  static constexpr bool is_small = m == 8 && n == 8;
  static constexpr bool value =
      (is_usual && Of<__half>::value && Into<__half, float>::value) ||
      (is_usual && Of<__nv_bfloat16>::value && Into<float>::value) ||
      (is_usual && Of<signed char, unsigned char>::value && Into<int>::value) ||
      (m == 16 && n == 16 && k == 8 && Of<nvcuda::wmma::precision::tf32>::value &&
       Into<float>::value) ||
      (is_small && k == 4 && Of<double>::value && Into<double>::value) ||
      (is_small && k == 32 && Of<u4, s4>::value && Into<int>::value) ||
      (is_small && k == 128 && Of<b1>::value && Into<int>::value);
};

}  // namespace emulator
}  // namespace cuweld

namespace nvcuda {
namespace wmma {

template <typename Use, int m, int n, int k, typename T, typename Layout = void>
class __align__(8) fragment {
  static constexpr bool is_operand = !std::is_same<Use, accumulator>::value;
  static_assert(is_operand ? cuweld::emulator::IsOneOf<Layout, row_major, col_major>::value
                           : std::is_void<Layout>::value,
                "matrix_a and matrix_b take row_major or col_major, and an accumulator neither");

 public:
  using Placement = cuweld::emulator::PlacementOf<Use, m, n, k, T>;
  using element_type = T;
  using storage_element_type = typename helper_traits<T>::storage_element_type;

  // Operands of half always have 16 elements. Where fewer would do, they repeat.
  enum { num_elements = is_operand && std::is_same<T, __half>::value ? 16 : Placement::per_lane };
  enum { num_storage_elements = num_elements / helper_traits<T>::packing };

  storage_element_type x[num_storage_elements];
};

}  // namespace wmma
}  // namespace nvcuda
