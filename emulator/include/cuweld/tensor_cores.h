// The arithmetic of nvcuda::wmma.
//
// A product needs the fragments of all 32 lanes. Each lane posts the address of its own, and waits
// for the others. The first lane to go on then finds all the rest still stopped in the same call,
// so it works out the whole product and leaves each its part. That takes one exchange in all.
#pragma once

#include <limits.h>

#include "fragments.h"
#include "warp.h"

namespace cuweld {
namespace emulator {

// These two are in runtime/tensor_cores.cpp.
extern const bool checks_for_races;
// Takes what the 32 lanes of this thread's warp have posted. It ends the program if one has not.
void take_posted_by_warp(void** lanes, Site site) noexcept;

// Waits for the whole warp. A shuffle is the quickest way, but the checker does not take it to
// order accesses to memory.
CUWELD_WAITS void meet_warp(Site site) {
  if (checks_for_races) {
    __syncwarp(~0u, site);
  } else {
    shuffle(~0u, 0, 0, site);
  }
}

template <typename Fragment>
constexpr bool is_packed() {
  return nvcuda::wmma::helper_traits<typename Fragment::element_type>::packing != 1;
}

// Element `index` of a lane's operand.
template <typename Fragment>
__attribute__((always_inline)) inline auto element_of(const Fragment& fragment, unsigned index) ->
    typename std::enable_if<!is_packed<Fragment>(), typename Fragment::storage_element_type>::type {
  return fragment.x[index];
}
// A packed one is moved to the top of its word and back, which extends its sign if it has one.
template <typename Fragment>
__attribute__((always_inline)) inline auto element_of(const Fragment& fragment, unsigned index) ->
    typename std::enable_if<is_packed<Fragment>(), typename Fragment::storage_element_type>::type {
  const unsigned width = 32 / Fragment::num_elements;
  const unsigned top = static_cast<unsigned>(fragment.x[0]) >> index * width << (32 - width);
  return static_cast<typename Fragment::storage_element_type>(top) >> (32 - width);
}

// An operand as the number that is multiplied. None of these branches, so that the compiler can
// convert several at once.

// A float holds every product of the integer types, and their sums, exactly.
inline float factor_of(int value) { return static_cast<float>(value); }
inline float factor_of(unsigned value) { return factor_of(static_cast<int>(value)); }
inline double factor_of(double value) { return value; }

// A tf32 is the top 19 bits of a float. Tensor cores ignore the others, and do not round.
constexpr unsigned tf32_bits = 0xffffe000u;
inline float factor_of(float value) {
  return bit_cast<float>(bit_cast<unsigned>(value) & tf32_bits);
}

inline float factor_of(const __nv_bfloat16& value) { return value; }
inline float factor_of(const __half& value) { return value; }

enum class Accumulation { plain, saturating, of_differing_bits };

template <typename Number, typename Sum>
Number accumulated(Number products, Sum sum, Accumulation) {
  return products + static_cast<Number>(sum);
}
inline int accumulated(float products, int sum, Accumulation kind) {
  const long long total = static_cast<long long>(products) + sum;
  if (kind == Accumulation::saturating && total != static_cast<int>(total)) {
    return total < 0 ? INT_MIN : INT_MAX;
  }
  return static_cast<int>(total);
}

// One lane's share of d = a * b + c.
template <int m, int n, int k, typename D, typename A, typename B, typename C>
struct Product {
  using T = typename A::element_type;
  using Number = typename std::conditional<std::is_same<T, double>::value, double, float>::type;
  static_assert(HasProduct<m, n, k, T, typename C::element_type>::value &&
                    HasProduct<m, n, k, T, typename D::element_type>::value,
                "tensor cores have no product of these types in this shape");

  A a;
  B b;
  C c;
  D d;
  bool is_done;

  // It touches only stacks, so --sanitize need not look at it.
  __attribute__((noinline, no_sanitize("thread"))) static void multiply(void* const* lanes,
                                                                        Accumulation kind) {
    Number left[m][k], right[k][n], products[m][n];
    gather(lanes, &Product::a, left);
    gather(lanes, &Product::b, right);
    for (int row = 0; row < m; ++row) {
      multiply_row(left[row], right, kind, products[row]);
    }
    for (unsigned lane = 0; lane < 32; ++lane) {
      using Placement = typename D::Placement;
      Product& share = *static_cast<Product*>(lanes[lane]);
#pragma GCC unroll 8
      for (unsigned i = 0; i < Placement::per_lane; ++i) {
        const Number own = products[Placement::row_of(lane, i)][Placement::column_of(lane, i)];
        share.d.x[i] = accumulated(own, share.c.x[i], kind);
      }
      share.is_done = true;
    }
  }

  template <typename Fragment, int rows, int columns>
  __attribute__((always_inline)) static void gather(void* const* lanes, Fragment Product::* operand,
                                                    Number (&matrix)[rows][columns]) {
    using Placement = typename Fragment::Placement;
    typename Fragment::storage_element_type elements[rows * columns];
    for (unsigned lane = 0; lane < 32; ++lane) {
      const Fragment& fragment = static_cast<Product*>(lanes[lane])->*operand;
#pragma GCC unroll 16
      for (unsigned i = 0; i < Placement::per_lane; ++i) {
        const unsigned row = Placement::row_of(lane, i), column = Placement::column_of(lane, i);
        elements[size_t{row} * columns + column] = element_of(fragment, i);
      }
    }
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        matrix[row][column] = factor_of(elements[row * columns + column]);
      }
    }
  }

  // Left to itself, GCC works on several rows at once, which is much slower.
  __attribute__((always_inline)) static void multiply_row(const Number (&row)[k],
                                                          const Number (&right)[k][n],
                                                          Accumulation kind,
                                                          Number (&products)[n]) {
    typedef Number Columns __attribute__((vector_size(16)));
    const bool is_bits = std::is_same<T, nvcuda::wmma::experimental::precision::b1>::value;
    const bool counts_differences = is_bits && kind == Accumulation::of_differing_bits;
    const int width = 16 / sizeof(Number);
    Columns sums[n / width] = {};
    for (int step = 0; step < k; ++step) {
#pragma GCC unroll 8
      for (int part = 0; part < n / width; ++part) {
        Columns columns;
        __builtin_memcpy(&columns, &right[step][part * width], sizeof columns);
        const Columns difference = columns - row[step];
        sums[part] += counts_differences ? difference * difference : columns * row[step];
      }
    }
    __builtin_memcpy(products, sums, sizeof sums);
  }
};

template <int m, int n, int k, typename D, typename A, typename B, typename C>
CUWELD_WAITS void multiply_in_warp(D& d, const A& a, const B& b, const C& c, Accumulation kind,
                                   Site site) {
  using Share = Product<m, n, k, D, A, B, C>;
  Share own = {a, b, c, {}, false};
  posted_by(thread_in_block()) = &own;
  shuffle(~0u, 0, 0, site);
  if (!own.is_done) {
    void* lanes[32];
    take_posted_by_warp(lanes, site);
    Share::multiply(lanes, kind);
  }
  d = own.d;
}

}  // namespace emulator
}  // namespace cuweld
