// Inline PTX as people write it, and its instructions for memory and for threads.
#include <cuda_pipeline.h>

#include "common.cuh"

using Word = unsigned long long;

__device__ unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// How it is written

template <int shift, typename T>
__device__ T shifted(T x) {
  asm("shl.b32 %0, %0, %1;" : "+r"(x) : "n"(shift + 1));
  return x;
}

template <bool rounds_up>
struct Rounding {
  static constexpr const char suffix[] = ".rmi";
};
template <>
struct Rounding<true> {
  static constexpr const char suffix[] = ".rpi";
};

template <bool rounds_up>
__device__ unsigned rounded(float x) {
  static constexpr char whole[] = ".u32";
  unsigned result;
  asm("cvt%1%2.f32 %0, %3;" : "=r"(result) : "C"(Rounding<rounds_up>::suffix), "C"(whole), "f"(x));
  return result;
}

// Labels and registers are private to their braces, however often this is inlined.
__device__ unsigned steps_to_one(unsigned n) {
  unsigned steps;
  asm(R"({
    .reg .pred %%is_odd, done;  // a comment; with a semicolon
    .reg .u32 t<2>;
    mov.u32 t0, %1; /* the number */ mov.u32 %0, 0;
  $again:
    setp.le.u32 done, t0, 1;
    @done bra end;
    { .reg .u32 t0; mov.u32 t0, 1; add.u32 %0, %0, t0; }
    and.b32 t1, t0, 1;
    setp.ne.u32 %%is_odd, t1, 0;
    @%%is_odd mad.lo.u32 t0, t0, 3, 1;
    @!%%is_odd shr.u32 t0, t0, 1;
    bra.uni $again;
  end:
  })"
      : "=r"(steps)
      : "r"(n));
  return steps;
}

__device__ void add_first(unsigned& a, unsigned b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
}
__device__ void add_next(unsigned& a, unsigned b) {
  asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
}

__global__ void syntax(unsigned* all) {
  const unsigned i = threadIdx.x;
  unsigned* out = all + 16 * i;
  *out++ = shifted<2>(i + 1);
  *out++ = steps_to_one(i + 27) + steps_to_one(i);
  unsigned n = i;
  // Each operand is evaluated once.
  asm("sub.u32 %0, %1, 010 + 0b11 * 2U;" : "=r"(*out++) : "r"(n++));
  if (n % 2 == 0)
    asm("mov.u32 %0, -1;" : "=r"(*out++));
  else
    __asm__ __volatile__("add.u32 %0, %1, WARP_SZ;" : "=r"(*out++) : "r"(n));

  unsigned limbs[3] = {~0u - 3, ~0u - i % 2, 7};
  add_first(limbs[0], i);
  add_next(limbs[1], 0);
  add_next(limbs[2], 0);
  *out++ = limbs[0] + 10 * limbs[1] + 100 * limbs[2];

  asm volatile("{ .reg .u32 kept; .reg .pred is_late;");
  asm volatile("mul.lo.u32 kept, %0, 5; setp.gt.u32 is_late, %0, 3;" ::"r"(i));
  __syncthreads();
  asm volatile("selp.u32 %0, kept, 1, is_late; }" : "=r"(*out++));

  asm("{ .reg .v2 .u32 v; mov.v2.u32 v, {%1, 9}; sub.u32 %0, v.y, v.x; }" : "=r"(*out++) : "r"(i));
  asm volatile("" : "+r"(n)::"memory");
  *out++ = n + 100 * rounded<true>(i + 1.5f) + 10 * rounded<false>(i + 1.5f);
}

#define SPECIAL(name) asm volatile("mov.u32 %0, %%" name ";" : "=r"(*out++))

__global__ void special_registers(unsigned* all) {
  const unsigned thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  unsigned* out = all + 16 * (thread + 60 * (blockIdx.x + 2 * blockIdx.y));
  SPECIAL("ntid.y");
  SPECIAL("nctaid.y");
  SPECIAL("dynamic_smem_size");
  SPECIAL("tid.x");
  SPECIAL("tid.z");
  SPECIAL("ctaid.y");
  SPECIAL("laneid");
  SPECIAL("lanemask_eq");
  SPECIAL("lanemask_lt");
  SPECIAL("lanemask_le");
  SPECIAL("lanemask_gt");
  SPECIAL("lanemask_ge");
  unsigned id, count;
  asm("mov.u32 %0, %%smid; mov.u32 %1, %%nsmid;" : "=r"(id), "=r"(count));
  *out++ = id < count;
  asm("mov.u32 %0, %%warpid; mov.u32 %1, %%nwarpid;" : "=r"(id), "=r"(count));
  *out++ = id < count;
  Word before, after;
  asm volatile("mov.u64 %0, %%clock64; nanosleep.u32 100;" : "=l"(before));
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(after));
  *out++ = after > before;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(after));
  *out++ = after != 0;
}

// Memory

__constant__ int constants[4] = {11, -22, 33, 44};
__device__ int variable;
__shared__ int outside_kernels[2];

__device__ __noinline__ unsigned spaces_of(const void* pointer) {
  unsigned in_ptx;
  asm("{ .reg .pred p; isspacep.shared p, %1; selp.u32 %0, 10000, 0, p; }"
      : "=r"(in_ptx)
      : "l"(pointer));
  return in_ptx + 1000 * __isShared(pointer) + 100 * __isLocal(pointer) +
         10 * __isConstant(pointer) + __isGlobal(pointer);
}

__global__ void spaces(unsigned* out) {
  __shared__ int tile[8];
  extern __shared__ int dynamic[];
  int local[4] = {1, 2, 3, 4};
  const void* const pointers[] = {out,          &variable,       constants + 3, tile + 7,
                                  dynamic + 15, outside_kernels, local + 1};
  for (const void* pointer : pointers) *out++ = spaces_of(pointer);
  *out++ = shared_address(tile + 8) - shared_address(tile);
  *out++ = __cvta_shared_to_generic(shared_address(dynamic) + 12) == dynamic + 3;
  *out++ = __cvta_global_to_generic(__cvta_generic_to_global(&variable)) == &variable;
  asm volatile("ld.const.s32 %0, [%1+8];"
               : "=r"(*out++)
               : "l"(__cvta_generic_to_constant(constants)));
  asm volatile("ld.local.s32 %0, [%1];"
               : "=r"(*out++)
               : "l"(__cvta_generic_to_local(local + 2))
               : "memory");
  asm volatile(
      "{ .reg .u64 wide; .reg .u32 narrow; cvta.to.shared.u64 wide, %0; cvt.u32.u64 narrow, wide;"
      "  st.shared.u32 [narrow + -4], 77; cvta.shared.u64 wide, wide; st.u32 [wide], 88; }" ::"l"(
          tile + 1)
      : "memory");
  *out++ = tile[0] * 100 + tile[1];
}

__global__ void loads_and_stores(const unsigned* in, unsigned* all) {
  __shared__ uint4 tile[64];
  const unsigned i = threadIdx.x;
  unsigned* const out = all + 16 * i;
  uint4 v;
  asm("ld.global.nc.L1::no_allocate.L2::128B.v4.u32 {%0, %1, %2, %3}, [%4];"
      : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)
      : "l"(in + 4 * i));
  asm volatile("st.shared.v4.b32 [%0], {%4, %3, %2, %1};" ::"r"(shared_address(tile) + 16 * i),
               "r"(v.x), "r"(v.y), "r"(v.z), "r"(v.w)
               : "memory");
  asm volatile("prefetch.global.L2 [%0]; membar.cta; bar.sync 0;" ::"l"(in) : "memory");
  const unsigned other = shared_address(&tile[63 - i]);
  asm volatile("ld.shared.s8 %0, [%1+1];" : "=r"(out[0]) : "r"(other));
  asm volatile("ld.volatile.shared::cta.u16 %0, [%1+%2];" : "=r"(out[1]) : "r"(other), "n"(6));
  asm volatile("ld.shared.v2.s16 {_, %0}, [%1+8];" : "=r"(out[2]) : "r"(other));
  asm("ldu.global.u32 %0, [%1];" : "=r"(out[3]) : "l"(in + 5));
  asm volatile(
      "{ .reg .b64 a, b; ld.cg.v2.b64 {a, b}, [%1]; st.global.wt.v2.b64 [%0+16], {b, a}; }" ::"l"(
          out),
      "l"(in + 4 * i)
      : "memory");
  asm volatile("st.global.cs.u8 [%0+33], %1; st.relaxed.sys.v2.u16 [%0+36], {%2, 5};" ::"l"(out),
               "r"(v.x), "h"(short(v.y))
               : "memory");
  asm volatile(
      "{ .reg .b64 policy; .reg .f64 x; createpolicy.fractional.L2::evict_last.b64 policy, 1.0;"
      "  ld.global.L2::cache_hint.f64 x, [%1], policy; st.global.f64 [%0+40], x; }" ::"l"(out),
      "l"(in + 2 * i)
      : "memory");
}

__global__ void atomics(unsigned* out) {
  __shared__ unsigned count;
  const unsigned i = global_index();
  const unsigned x = scramble(i);
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  unsigned old;
  asm volatile("atom.shared.inc.u32 %0, [%1], 9;"
               : "=r"(old)
               : "r"(shared_address(&count))
               : "memory");
  asm volatile("red.global.add.u32 [%0], %1; red.dec.u32 [%0+4], 100;" ::"l"(out), "r"(old));
  asm volatile("red.relaxed.gpu.min.s32 [%0+8], %1; red.max.u32 [%0+12], %1;" ::"l"(out), "r"(x));
  asm volatile("red.xor.b32 [%0+16], %1; atom.or.b32 _, [%0+20], %2;" ::"l"(out), "r"(x),
               "r"(1u << i % 20));
  asm volatile("red.add.u64 [%0+24], %1; red.min.s64 [%0+32], %1;" ::"l"(out),
               "l"(Word{x} << 32 | i));
  asm volatile("red.add.f32 [%0+40], 0.5; red.add.noftz.f16x2 [%0+44], %1;" ::"l"(out),
               "r"(0x3c003800));
  asm volatile("red.add.f64 [%0+48], %1;" ::"l"(out), "d"(double(i)));
  // Subnormal numbers count as zeros in global memory.
  asm volatile("red.global.add.f32 [%0+56], 0f00000100;" ::"l"(out));
  // A lock.
  asm volatile(
      "{ .reg .pred p; .reg .b32 t;\n"
      "retry: atom.acquire.gpu.cas.b32 t, [%0+60], 0, 1; setp.ne.b32 p, t, 0; @p bra retry;\n"
      "  ld.u32 t, [%0+64]; add.u32 t, t, 3; st.u32 [%0+64], t;\n"
      "  atom.release.gpu.exch.b32 t, [%0+60], 0; }" ::"l"(out)
      : "memory");
}

// Each block waits for the one before it.
__global__ void relay(unsigned* values, unsigned* flags) {
  const unsigned block = blockIdx.x;
  for (unsigned is_ready = block == 0; !is_ready;) {
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];"
                 : "=r"(is_ready)
                 : "l"(flags + block - 1)
                 : "memory");
  }
  values[global_index()] = 1 + (block == 0 ? threadIdx.x : values[block * 64 - 1 - threadIdx.x]);
  asm volatile("bar.sync 1, 64;" ::: "memory");
  if (threadIdx.x == 0) asm volatile("st.release.gpu.u32 [%0], 1;" ::"l"(flags + block) : "memory");
}

// Warps

#define SHUFFLE(mode, operand, limits)                            \
  asm volatile("{ .reg .pred p; shfl.sync." mode                  \
               ".b32 %0|p, %1, %2, %3, -1; @!p not.b32 %0, %0; }" \
               : "=r"(*out++)                                     \
               : "r"(x), "r"(operand), "r"(limits))
#define IN_WARP(text)                                              \
  asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, 40; " text " }" \
               : "=r"(*out++)                                      \
               : "r"(x), "r"(x / 64), "r"(half))

__global__ void warps(unsigned* all) {
  const unsigned x = threadIdx.x;
  const unsigned half = x % 32 < 16 ? 0xffff : 0xffff0000;
  unsigned* out = all + 20 * x;
  SHUFFLE("up", 3, 0);
  SHUFFLE("up", 2, 0x1800);
  SHUFFLE("down", 5, 31);
  SHUFFLE("down", 33, 0x1c1f);
  SHUFFLE("bfly", 9, 0x181f);
  SHUFFLE("idx", x * 7, 0x101f);
  SHUFFLE("idx", x * 3, 20);
  IN_WARP("vote.sync.ballot.b32 %0, !p, 0xffffffff;");
  IN_WARP("vote.sync.all.pred p, p, %3; selp.u32 %0, 1, 0, p;");
  IN_WARP("vote.any.sync.pred p, p, %3; selp.u32 %0, 1, 0, p;");
  IN_WARP("vote.sync.uni.pred p, p, %3; selp.u32 %0, 1, 0, p;");
  IN_WARP("rem.u32 %0, %1, 3; match.any.sync.b32 %0, %0, -1;");
  IN_WARP("selp.u32 %0, 1, 0, p; match.all.sync.b32 %0|p, %0, %3; @!p mov.u32 %0, 5;");
  IN_WARP("redux.sync.add.u32 %0, %1, %3;");
  IN_WARP("sub.s32 %0, %1, 45; redux.sync.min.s32 %0, %0, -1;");
  IN_WARP("sub.s32 %0, %1, 45; redux.sync.max.u32 %0, %0, -1;");
  IN_WARP("redux.sync.or.b32 %0, %1, %3;");
  IN_WARP("bar.warp.sync -1; activemask.b32 %0;");
}

__device__ __noinline__ void leave_if(bool leaves) {
  if (leaves) asm volatile("exit;");
}

__global__ void exits(unsigned* out) {
  leave_if(threadIdx.x % 3 == blockIdx.x % 4);
  out[global_index()] = 1;
  if (blockIdx.x % 2 == 0) out[global_index()] = __syncthreads_count(1);
  leave_if(threadIdx.x % 2 == 0);
  out[global_index()] += 1000;
}

// Barriers

// One warp produces, and two consume.
__global__ void numbered_barriers(unsigned* out) {
  __shared__ unsigned buffer[32];
  const unsigned i = threadIdx.x;
  unsigned sum = 0;
  for (unsigned round = 0; round < 4; ++round) {
    if (i >= 64) {
      buffer[i % 32] = round * i;
      asm volatile("bar.arrive 0, 96; bar.sync %0, 96;" ::"r"(1 + round) : "memory");
    } else {
      asm volatile("bar.sync 0, 96;" ::: "memory");
      sum += buffer[(i + 5) % 32];
      asm volatile("barrier.arrive.aligned %0, 96;" ::"r"(1 + round) : "memory");
    }
  }
  unsigned count = 0, all, any;
  if (i < 64) {
    asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 50; bar.red.popc.u32 %0, 15, 64, p; }"
                 : "=r"(count)
                 : "r"(i));
    asm volatile("barrier.sync 0;");
  } else {
    asm volatile("barrier.cta.sync 0;");
  }
  asm volatile(
      "{ .reg .pred p, q; setp.ne.u32 p, %2, 70; bar.red.and.pred q, 0, p; selp.u32 %0, 1, 0, q;"
      "  bar.red.or.pred q, 7, !p; selp.u32 %1, 1, 0, q; }"
      : "=r"(all), "=r"(any)
      : "r"(i));
  out[global_index()] = sum * 1000 + count * 10 + 2 * all + any;
}

__global__ void split_barriers(unsigned* out) {
  __shared__ Word barrier;
  __shared__ unsigned values[2][64];
  const unsigned i = threadIdx.x;
  const unsigned at = shared_address(&barrier);
  if (i == 0) asm volatile("mbarrier.init.shared.b64 [%0], 66;" ::"r"(at) : "memory");
  __syncthreads();
  unsigned sum = 0;
  for (unsigned round = 0; round < 4; ++round) {
    values[round % 2][i] = sum + i;
    if (i == 0)
      asm volatile("{ .reg .b64 t; mbarrier.arrive.noComplete.b64 t, [%0], 2; }" ::"l"(&barrier)
                   : "memory");
    if (round == 1 && i >= 48) {
      asm volatile("mbarrier.arrive_drop.shared.b64 _, [%0];" ::"r"(at) : "memory");
      break;
    }
    asm volatile(
        "{ .reg .pred p; .reg .b64 token; mbarrier.arrive.shared.b64 token, [%0];\n"
        "wait: mbarrier.test_wait.shared.b64 p, [%0], token; @!p bra wait;\n"
        "  mbarrier.test_wait.parity.shared.b64 p, [%0], %1; @!p trap; }" ::"r"(at),
        "r"(round % 2)
        : "memory");
    sum += values[round % 2][(i + 17) % 48];
  }
  out[global_index()] = sum;
}

__global__ void copies(const unsigned* in, unsigned* out) {
  __shared__ uint4 tiles[3][64];
  const unsigned i = threadIdx.x;
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16; cp.async.commit_group;" ::"r"(
                   shared_address(&tiles[0][i])),
               "l"(in + 4 * i));
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(shared_address(&tiles[1][i])),
               "l"(in + 4 * i), "n"(16), "r"(i % 17));
  asm volatile(
      "{ .reg .pred p; setp.lt.u32 p, %2, 9; cp.async.ca.shared.global [%0], [%1], 8, p; }"
      "cp.async.commit_group; cp.async.wait_group 1;" ::"r"(shared_address(&tiles[2][i])),
      "l"(in + 2 * i), "r"(i)
      : "memory");
  __syncthreads();
  out[i] = tiles[0][63 - i].w;
  asm volatile("cp.async.wait_all;" ::: "memory");
  out[i] += tiles[1][i].x + tiles[1][i].z + tiles[2][i].y;
}

// NVIDIA's awbarrier works only on the architecture that it was compiled for.
__global__ void primitives(const unsigned* in, unsigned* out) {
  namespace experimental = nvcuda::experimental;
  __shared__ uint2 tiles[3][64];
  __shared__ __mbarrier_t barrier;
  __shared__ experimental::awbarrier other;
  const unsigned i = threadIdx.x;
  if (i == 0) {
    __mbarrier_init(&barrier, 64);
    init(&other, 64);
  }
  __pipeline_memcpy_async(&tiles[0][i], in + 2 * i, 8, i % 9);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  __pipeline_memcpy_async(&tiles[1][i], in + 4 * i, 8);
  __pipeline_arrive_on(&barrier);
  const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
  while (!__mbarrier_test_wait(&barrier, token)) {
  }
  experimental::pipeline pipe;
  experimental::memcpy_async(tiles[2][i].x, in[i], pipe);
  pipe.arrive_on(other);
  other.arrive_and_wait();
  out[i] =
      tiles[0][63 - i].y + tiles[1][63 - i].y + tiles[2][63 - i].x + __mbarrier_maximum_count();
}

// Matrices, of numbers with few bits, whose products are exact

__global__ void matrices(unsigned* all) {
  __shared__ __align__(16) unsigned short tile[32][8];
  const unsigned lane = threadIdx.x;
  const unsigned short halves[4] = {0, 0x3c00, 0xc000, 0x4200};
  for (unsigned i = 0; i < 8; ++i) tile[lane][i] = halves[scramble(lane * 8 + i) % 4];
  __syncwarp();
  unsigned* out = all + 32 * lane;
  unsigned a[4], b[2];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
               : "r"(shared_address(tile[31 - lane])));
  asm volatile("ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 {%0, %1}, [%2];"
               : "=r"(b[0]), "=r"(b[1])
               : "r"(shared_address(tile[lane])));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;"
               : "=r"(*out++)
               : "r"(scramble(lane)));
#define MMA(text, c)                                                                        \
  asm volatile("mma.sync.aligned." text                                                     \
               : "+r"(out[0]), "+r"(out[1]), "+r"(out[2]), "+r"(out[3])                     \
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "r"(c)); \
  out += 4
  const unsigned real = __float_as_uint(lane);
  MMA("m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%10,%10,%10};",
      real);
  MMA("m16n8k8.row.col.f16.f16.f16.f16 {%0,%1}, {%4,%5}, {%8}, {%6,%7};", 0);
  MMA("m16n8k16.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%10,%10,%10,%10};",
      0);
  MMA("m16n8k32.row.col.s32.s8.u8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%10,%10,%10};",
      lane);
  MMA("m8n8k32.row.col.satfinite.s32.u4.s4.s32 {%0,%1}, {%4}, {%8}, {%10,%10};", 0x7fffff00);
  for (unsigned& element : a) element &= 0xffff0000;
  for (unsigned& element : b) element &= 0xffff0000;
  MMA("m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%10,%10,%10};",
      real);
  double d[2] = {1, 2};
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
               : "+d"(d[0]), "+d"(d[1])
               : "d"(double(lane)), "d"(double(lane % 5)));
  *out = d[0] * 1000 + d[1];
}

__global__ void trap() { asm volatile("trap;"); }

void print_results() {
  Results<unsigned> in(256), out(8192), flags(16);
  for (unsigned i = 0; i < 256; ++i) in[i] = scramble(i);

  syntax<<<1, 40>>>(out);
  out.print("syntax", 9);
  special_registers<<<dim3(2, 3), dim3(5, 4, 3), 48>>>(out);
  out.print("special registers", 16);
  spaces<<<1, 1, 64>>>(out);
  out.print("spaces", 13);
  loads_and_stores<<<1, 64>>>(in, out);
  out.print("loads and stores", 12);
  atomics<<<4, 40>>>(out);
  out.print("atomics", 17);
  relay<<<12, 64>>>(out, flags);
  out.print("relay");
  warps<<<1, 64>>>(out);
  out.print("warps", 18);
  exits<<<60, 100>>>(out);
  out.print("exits");
  numbered_barriers<<<3, 96>>>(out);
  out.print("numbered barriers");
  split_barriers<<<3, 64>>>(out);
  out.print("split barriers");
  copies<<<1, 64>>>(in, out);
  out.print("copies");
  primitives<<<1, 64>>>(in, out);
  out.print("primitives");
  matrices<<<1, 32>>>(out);
  out.print("matrices", 26);
}

int main() {
  print_results();
  trap<<<1, 1>>>();
  SHOW(cudaDeviceSynchronize());
}
