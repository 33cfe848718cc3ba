// Runs instructions of PTX on every pair of edge values, and prints a hash for each instruction.
#pragma once

#include "common.cuh"

constexpr int edges = 28;
constexpr int samples = edges * edges * 2;
constexpr int most_cases = 80;
constexpr int longest_text = 200;

using Word = unsigned long long;

// clang-format off
__device__ const unsigned short edge_h[edges] = {
    0, 1, 2, 7, 8, 15, 16, 17, 31, 100, 127, 128, 255, 256, 257, 0x1234, 0x3fff, 0x4000, 0x7ffe,
    0x7fff, 0x8000, 0x8001, 0xabcd, 0xff00, 0xff7f, 0xff80, 0xfffe, 0xffff};
__device__ const unsigned edge_r[edges] = {
    0, 1, 2, 3, 8, 15, 16, 31, 32, 33, 63, 64, 255, 259, 0x8000, 0xffff, 0x7fffff, 0x800000,
    0x1000001, 0x12345678, 0x7f80017f, 0x7fffffff, 0x80000000, 0x80000001, 0xdeadbeef, 0xffff7fff,
    0xfffffffe, 0xffffffff};
__device__ const Word edge_l[edges] = {
    0, 1, 2, 3, 64, 255, 65520, 0x1000001, 0x1010001, 0x7fffffff, 0x80000000, 0xffffffff,
    0x100000000, 0x100000001, 0x20000000000001, 0x20000020000001, 0x123456789abcdef0,
    0x4040000000000001, 0x7ffffffffffffffe, 0x7fffffffffffffff, 0x8000000000000000,
    0x8000000000000001, 0xdeadbeefcafef00d, 0xffffffff00000000, 0xffffffff7fffffff,
    0xffffffff80000000, 0xfffffffffffffffe, 0xffffffffffffffff};
// Zeros, subnormals, ties of every format, the limits of the integers, infinities and NaNs.
__device__ const unsigned edge_f[edges] = {
    0, 0x80000000, 1, 0x807fffff, 0x00800000, 0x33000000, 0x33800001, 0x3dcccccd, 0x3f000000,
    0xbf000000, 0x3f7fffff, 0x3f800000, 0xbf800001, 0x3f801000, 0x3f818000, 0x3fc00000, 0xc0200000,
    0x40400000, 0x43960000, 0x477ff000, 0x4f000000, 0xcf000001, 0x5f800000, 0x7f7fffff, 0x7f800000,
    0xff800000, 0x7fc00000, 0xffc12345};
__device__ const Word edge_d[edges] = {
    0, 0x8000000000000000, 1, 0x800fffffffffffff, 0x0010000000000000, 0x36a0000000000000,
    0x380fffffffffffff, 0x3fb999999999999a, 0x3fe0000000000000, 0xbfe0000000000000,
    0x3fefffffffffffff, 0x3ff0000000000000, 0xbff0000000000001, 0x3ff0000010000000,
    0x3ff0020000000001, 0x3ff8000000000000, 0xc004000000000000, 0x4008000000000000,
    0x4072c00000000000, 0x40effe0000000000, 0x41dfffffffe00000, 0xc1e0000000100000,
    0x43e0000000000000, 0x47effffff0000000, 0x7fefffffffffffff, 0x7ff0000000000000,
    0xfff0000000000000, 0x7ff8000000000000};
// The same bits serve as half and as bfloat16.
__device__ const unsigned short edge_x[edges] = {
    0, 0x8000, 1, 0x807f, 0x0080, 0x83ff, 0x0400, 0x1000, 0x2e66, 0x3800, 0x3bff, 0x3c00, 0xbc01,
    0x3e00, 0x3f80, 0xbf81, 0x3fc0, 0xc100, 0x4200, 0x5cb0, 0x7bff, 0x7c00, 0xfc00, 0x7e00, 0x7f7f,
    0x7f80, 0xff80, 0xffc1};
// clang-format on

// Three operands of each kind. x is a 16-bit float, and xx a pair of them.
struct Inputs {
  unsigned short h[3], x[3];
  unsigned r[3], xx[3];
  Word l[3];
  float f[3];
  double d[3];
};
#define CONSTRAINT_h "h"
#define CONSTRAINT_x "h"
#define CONSTRAINT_r "r"
#define CONSTRAINT_xx "r"
#define CONSTRAINT_l "l"
#define CONSTRAINT_f "f"
#define CONSTRAINT_d "d"

struct Table {
  int count;
  char texts[most_cases][longest_text];
  Word results[most_cases][samples];
};

// One sample's way through the cases.
struct Sample {
  __device__ explicit Sample(Table* into) : table(into), index(global_index()) {
    const int picks[3] = {index % edges, index / edges % edges, int(scramble(index) % edges)};
    for (int i = 0; i < 3; ++i) {
      in.h[i] = edge_h[picks[i]];
      in.r[i] = edge_r[picks[i]];
      in.l[i] = edge_l[picks[i]];
      in.f[i] = __uint_as_float(edge_f[picks[i]]);
      in.d[i] = __longlong_as_double(edge_d[picks[i]]);
      in.x[i] = edge_x[picks[i]];
      in.xx[i] = in.x[i] | edge_x[(picks[i] * 5 + index / (edges * edges)) % edges] << 16;
    }
  }

  __device__ __noinline__ void keep(const char* text, Word bits) {
    for (int i = 0; index == 0 && text[i] != 0 && i + 1 < longest_text; ++i) {
      table->texts[count][i] = text[i];
    }
    table->results[count++][index] = bits;
    if (index == 0) table->count = count;
  }

  Inputs in;
  Table* table;
  int index;
  int count = 0;
};

__device__ inline Word bits_of(Word x) { return x; }
__device__ inline Word bits_of(unsigned x) { return x; }
__device__ inline Word bits_of(unsigned short x) { return x; }
__device__ inline Word bits_of(float x) { return __float_as_uint(x); }
// Which NaN a double is may differ between GPUs.
__device__ inline Word bits_of(double x) { return x != x ? ~0ull : __double_as_longlong(x); }

// %0 is a result of kind D, and %1 to %3 are operands of the kinds A, B and C.
#define CASE(D, A, B, C, text)                                                              \
  {                                                                                         \
    auto result = s.in.D[0];                                                                \
    asm(text                                                                                \
        : "=" CONSTRAINT_##D(result)                                                        \
        : CONSTRAINT_##A(s.in.A[0]), CONSTRAINT_##B(s.in.B[1]), CONSTRAINT_##C(s.in.C[2])); \
    s.keep(text, bits_of(result));                                                          \
  }
#define ONE(D, A, name) CASE(D, A, A, A, name " %0, %1;")
#define TWO(D, A, name) CASE(D, A, A, A, name " %0, %1, %2;")
#define THREE(D, A, name) CASE(D, A, A, A, name " %0, %1, %2, %3;")

template <void (*cases)(Sample&)>
__global__ void run_cases(Table* table) {
  Sample sample(table);
  cases(sample);
}

template <void (*cases)(Sample&)>
void print_cases() {
  Results<Table> memory(1);
  const Table& table = *memory.get();
  run_cases<cases><<<samples / edges, edges>>>(memory.get());
  finish();
  for (int row = 0; row < table.count; ++row) {
    Word hash = 0;
    for (const Word result : table.results[row]) {
      hash = (hash ^ result ^ result >> 32) * 0x100000001b3 + 1;
    }
    printf("%016llx %s\n", hash, table.texts[row]);
  }
}
