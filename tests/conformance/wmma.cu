// Tensor cores: which lane holds each element, and products of small whole numbers, which are
// exact.
#include <mma.h>

#include <type_traits>

#include "common.cuh"

using namespace nvcuda::wmma;
using s4 = experimental::precision::s4;
using u4 = experimental::precision::u4;
using b1 = experimental::precision::b1;

// Every matrix is a part of one with this many rows and columns.
constexpr int pitch = 64;
constexpr int area = pitch * pitch;
constexpr int warps = 2;

template <typename T>
using Stored = typename helper_traits<T>::storage_element_type;

// Each warp has matrices of its own.
template <typename T>
void fill(Results<T>& matrices, unsigned salt) {
  const int lowest = std::is_unsigned<T>::value ? 200 : -5;
  for (int i = 0; i < warps * area; ++i) {
    matrices[i] = static_cast<float>(lowest + static_cast<int>(scramble(salt * area + i) % 11));
  }
}

template <typename Fragment>
__device__ void report(const Fragment& fragment, double* held) {
  for (int i = 0; i < fragment.num_storage_elements; ++i) {
    held[16 * threadIdx.x + i] = static_cast<float>(fragment.x[i]);
  }
}

template <int m, int n, int k, typename T, typename Sum, typename LayoutA, typename LayoutB>
__global__ void multiply(const Stored<T>* a, const Stored<T>* b, Sum* c, layout_t layout,
                         double* held) {
  fragment<matrix_a, m, n, k, T, LayoutA> left;
  fragment<matrix_b, m, n, k, T, LayoutB> right;
  fragment<accumulator, m, n, k, Sum> sum, more;
  const int own = threadIdx.x / 32 * area;
  load_matrix_sync(left, a + own, pitch);
  load_matrix_sync(right, b + own, pitch);
  load_matrix_sync(sum, c + own, pitch, layout);
  fill_fragment(more, 3.0f);
  mma_sync(sum, left, right, sum);
  mma_sync(more, left, right, more);
  for (int i = 0; i < sum.num_elements; ++i) sum.x[i] += more.x[i];
  store_matrix_sync(c + own, sum, pitch, layout == mem_row_major ? mem_col_major : mem_row_major);
  report(left, held);
  report(right, held + 16 * blockDim.x);
  report(sum, held + 32 * blockDim.x);
  if (threadIdx.x == 0) {
    printf("  %d, %d and %d elements\n", left.num_elements, right.num_elements, sum.num_elements);
  }
}

template <int m, int n, int k, typename T, typename Sum, typename LayoutA, typename LayoutB>
void show(const char* name, layout_t layout) {
  printf("%s, %d by %d by %d\n", name, m, n, k);
  Results<Stored<T>> a(warps * area), b(warps * area);
  Results<Sum> c(warps * area);
  Results<double> held(3 * 16 * 32 * warps);
  fill(a, 1), fill(b, 2), fill(c, 3);
  multiply<m, n, k, T, Sum, LayoutA, LayoutB><<<1, 32 * warps>>>(a, b, c, layout, held);
  held.print("  in the lanes", 0);
  printf("  %g %g", static_cast<float>(c[1]) + 0.0, static_cast<float>(c[pitch]) + 0.0);
  c.print("", 0);
}

template <typename T, typename Sum>
void show_shapes(const char* name) {
  show<16, 16, 16, T, Sum, row_major, col_major>(name, mem_row_major);
  show<32, 8, 16, T, Sum, col_major, col_major>(name, mem_col_major);
  show<8, 32, 16, T, Sum, row_major, row_major>(name, mem_row_major);
}

template <typename T, int k, typename Multiply>
__global__ void multiply_packed(const unsigned* words, int start, int* d, Multiply multiply) {
  fragment<matrix_a, 8, 8, k, T, row_major> left;
  fragment<matrix_b, 8, 8, k, T, col_major> right;
  fragment<accumulator, 8, 8, k, int> sum;
  load_matrix_sync(left, words, 2 * k);
  load_matrix_sync(right, words + 64, k);
  fill_fragment(sum, start);
  multiply(sum, left, right);
  store_matrix_sync(d, sum, 8, mem_row_major);
}

template <bool saturates>
struct Products {
  template <typename Sum, typename A, typename B>
  __device__ void operator()(Sum& sum, const A& a, const B& b) const {
    mma_sync(sum, a, b, sum, saturates);
  }
};
template <experimental::bmmaBitOp operation>
struct Bits {
  template <typename Sum, typename A, typename B>
  __device__ void operator()(Sum& sum, const A& a, const B& b) const {
    bmma_sync(sum, a, b, sum, operation);
  }
};

void show_packed() {
  Results<unsigned> words(128);
  Results<int> d(64);
  for (int i = 0; i < 128; ++i) words[i] = scramble(i);
  multiply_packed<s4, 32><<<1, 32>>>(words, 1, d, Products<false>());
  d.print("signed 4 bits");
  multiply_packed<u4, 32><<<1, 32>>>(words, 2147481900, d, Products<false>());
  d.print("unsigned 4 bits, wrapping");
  multiply_packed<u4, 32><<<1, 32>>>(words, 2147481900, d, Products<true>());
  d.print("unsigned 4 bits, saturating");
  multiply_packed<b1, 128><<<1, 32>>>(words, 1, d, Bits<experimental::bmmaBitOpXOR>());
  d.print("bits that differ");
  multiply_packed<b1, 128><<<1, 32>>>(words, 1, d, Bits<experimental::bmmaBitOpAND>());
  d.print("bits in common");
}

// A warp passes its tile through shared memory, with no barrier but the calls themselves.
__global__ void lose_low_bits(float* results) {
  __shared__ __align__(32) float tile[16 * 16];
  fragment<matrix_a, 16, 16, 8, precision::tf32, row_major> left;
  fragment<matrix_b, 16, 16, 8, precision::tf32, row_major> right;
  fragment<accumulator, 16, 16, 8, float> sum;
  const float just_over_half_way = 1 + 1.0f / 2048 + 1.0f / 8192;
  fill_fragment(left, just_over_half_way);
  fill_fragment(right, 1.0f);
  fill_fragment(sum, 0.0f);
  mma_sync(sum, left, right, sum);
  store_matrix_sync(tile, sum, 16, mem_row_major);
  load_matrix_sync(sum, tile, 16, mem_col_major);
  if (threadIdx.x == 1) {
    results[0] = sum.x[0];
    results[1] = __float_to_tf32(just_over_half_way);
    results[2] = __float_to_tf32(-1 - 1.0f / 2048);
  }
}

int main() {
  show_shapes<half, float>("half into float");
  show_shapes<__nv_bfloat16, float>("bfloat16");
  show_shapes<signed char, int>("signed char");
  show<16, 16, 16, half, half, col_major, row_major>("half into half", mem_col_major);
  show<8, 32, 16, half, half, col_major, col_major>("half into half", mem_col_major);
  show<32, 8, 16, unsigned char, int, row_major, row_major>("unsigned char", mem_row_major);
  show<16, 16, 8, precision::tf32, float, row_major, col_major>("tf32", mem_row_major);
  show<8, 8, 4, double, double, col_major, row_major>("double", mem_col_major);
  show_packed();
  Results<float> results(3);
  lose_low_bits<<<1, 32>>>(results);
  results.print("tf32 drops bits, unless it is rounded");
}
