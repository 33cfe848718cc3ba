// nvcuda::wmma, the products of matrices that a warp makes on tensor cores. Part of the cuweld
// emulator.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#ifdef __CUDACC__
#include "cuweld/tensor_cores.h"

namespace cuweld {
namespace emulator {

// Where a lane's element lies in memory, counted in what the fragment stores.
template <typename Fragment>
__attribute__((always_inline)) inline size_t fragment_offset(unsigned lane, unsigned stored,
                                                             size_t pitch, bool is_row_major) {
  using Placement = typename Fragment::Placement;
  const unsigned packing = nvcuda::wmma::helper_traits<typename Fragment::element_type>::packing;
  const unsigned row = Placement::row_of(lane, stored * packing);
  const unsigned column = Placement::column_of(lane, stored * packing);
  return (is_row_major ? row * pitch + column : column * pitch + row) / packing;
}

// On a GPU the lanes load and store at one instant, and programs count on that when they pass a
// matrix through shared memory. So the warp meets before and after.

template <typename Fragment>
CUWELD_WAITS void load_fragment(Fragment& fragment, const void* memory, unsigned pitch,
                                bool is_row_major, Site site) {
  const auto* const elements = static_cast<const typename Fragment::storage_element_type*>(memory);
  const unsigned distinct = Fragment::Placement::per_lane;
  meet_warp(site);
  const unsigned self = shuffling_lane();
#pragma GCC unroll 16
  for (unsigned i = 0; i < Fragment::num_storage_elements; ++i) {
    fragment.x[i] = elements[fragment_offset<Fragment>(self, i % distinct, pitch, is_row_major)];
  }
  meet_warp(site);
}

template <typename T, typename Fragment>
CUWELD_WAITS void store_fragment(T* elements, const Fragment& fragment, unsigned pitch,
                                 bool is_row_major, Site site) {
  meet_warp(site);
  const unsigned self = shuffling_lane();
#pragma GCC unroll 8
  for (unsigned i = 0; i < Fragment::num_storage_elements; ++i) {
    elements[fragment_offset<Fragment>(self, i, pitch, is_row_major)] = fragment.x[i];
  }
  meet_warp(site);
}

// What load_matrix_sync reads operands of type T from. Packed ones can be in anything.
template <typename T, typename Traits = nvcuda::wmma::helper_traits<T>>
using OperandMemory = typename std::conditional<Traits::packing == 1,
                                                typename Traits::storage_element_type, void>::type;

// A word in which each packed element has `value`.
template <unsigned width, typename Storage>
typename std::enable_if<(width < 8), Storage>::type repeated(Storage value) {
  const unsigned largest = (1u << width) - 1;
  return static_cast<Storage>((value & largest) * (~0u / largest));
}
template <unsigned width, typename Storage>
typename std::enable_if<(width >= 8), Storage>::type repeated(Storage value) {
  return value;
}

}  // namespace emulator
}  // namespace cuweld

namespace nvcuda {
namespace wmma {

// Rounds to nearest, with ties away from zero.
inline float __float_to_tf32(float value) {
  using namespace cuweld::emulator;
  const unsigned half_step = (~tf32_bits + 1) / 2;
  return value != value ? value
                        : bit_cast<float>((bit_cast<unsigned>(value) + half_step) & tf32_bits);
}

template <typename Use, int m, int n, int k, typename T, typename Layout>
void fill_fragment(fragment<Use, m, n, k, T, Layout>& filled,
                   const typename helper_traits<T>::fill_argument_type& value) {
  for (auto& stored : filled.x) {
    stored = cuweld::emulator::repeated<helper_traits<T>::width>(value);
  }
}

template <typename Use, int m, int n, int k, typename T, typename Layout>
CUWELD_WAITS void load_matrix_sync(fragment<Use, m, n, k, T, Layout>& operand,
                                   const cuweld::emulator::OperandMemory<T>* memory, unsigned pitch,
                                   CUWELD_SITE) {
  static_assert(!std::is_void<Layout>::value,
                "an accumulator needs mem_row_major or mem_col_major");
  cuweld::emulator::load_fragment(operand, memory, pitch, std::is_same<Layout, row_major>::value,
                                  site);
}

template <int m, int n, int k, typename T>
CUWELD_WAITS void load_matrix_sync(fragment<accumulator, m, n, k, T>& sum,
                                   const typename helper_traits<T>::element_type* memory,
                                   unsigned pitch, layout_t layout, CUWELD_SITE) {
  cuweld::emulator::load_fragment(sum, memory, pitch, layout == mem_row_major, site);
}

template <int m, int n, int k, typename T>
CUWELD_WAITS void store_matrix_sync(typename helper_traits<T>::element_type* memory,
                                    const fragment<accumulator, m, n, k, T>& sum, unsigned pitch,
                                    layout_t layout, CUWELD_SITE) {
  cuweld::emulator::store_fragment(memory, sum, pitch, layout == mem_row_major, site);
}

template <int m, int n, int k, typename T, typename LayoutA, typename LayoutB, typename C,
          typename D>
CUWELD_WAITS void mma_sync(fragment<accumulator, m, n, k, D>& d,
                           const fragment<matrix_a, m, n, k, T, LayoutA>& a,
                           const fragment<matrix_b, m, n, k, T, LayoutB>& b,
                           const fragment<accumulator, m, n, k, C>& c, CUWELD_SITE) {
  cuweld::emulator::multiply_in_warp<m, n, k>(d, a, b, c, cuweld::emulator::Accumulation::plain,
                                              site);
}

template <int m, int n, int k, typename T, typename LayoutA, typename LayoutB>
CUWELD_WAITS void mma_sync(fragment<accumulator, m, n, k, int>& d,
                           const fragment<matrix_a, m, n, k, T, LayoutA>& a,
                           const fragment<matrix_b, m, n, k, T, LayoutB>& b,
                           const fragment<accumulator, m, n, k, int>& c, bool saturates,
                           CUWELD_SITE) {
  using cuweld::emulator::Accumulation;
  const Accumulation kind = saturates ? Accumulation::saturating : Accumulation::plain;
  cuweld::emulator::multiply_in_warp<m, n, k>(d, a, b, c, kind, site);
}

namespace experimental {
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

CUWELD_WAITS void bmma_sync(
    fragment<accumulator, 8, 8, 128, int>& d,
    const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
    const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
    const fragment<accumulator, 8, 8, 128, int>& c,
    experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
    experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC, CUWELD_SITE) {
  using cuweld::emulator::Accumulation;
  const Accumulation kind = operation == experimental::bmmaBitOpXOR
                                ? Accumulation::of_differing_bits
                                : Accumulation::plain;
  cuweld::emulator::multiply_in_warp<8, 8, 128>(d, a, b, c, kind, site);
}

}  // namespace wmma
}  // namespace nvcuda
#endif

#endif
