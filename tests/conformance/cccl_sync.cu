// libcu++'s barriers, pipelines, asynchronous copies and atomics.
#include <cooperative_groups.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

#include "common.cuh"

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;
using BlockBarrier = cuda::barrier<cuda::thread_scope_block>;
constexpr int threads = 64;
constexpr int rounds = 6;

// One warp fills two buffers in turn, and the other empties them.
__global__ void producer_and_consumer(const int* in, int* out) {
  __shared__ BlockBarrier is_empty[2], is_full[2];
  __shared__ int buffers[2][32];
  const int lane = threadIdx.x % 32;
  if (threadIdx.x < 2) {
    init(&is_empty[threadIdx.x], threads);
    init(&is_full[threadIdx.x], threads);
  }
  __syncthreads();
  const bool consumes = threadIdx.x < 32;
  if (consumes) {
    (void)is_empty[0].arrive();
    (void)is_empty[1].arrive();
  }
  for (int round = 0; round < rounds; ++round) {
    if (consumes) {
      is_full[round % 2].arrive_and_wait();
      out[global_index()] += buffers[round % 2][31 - lane];
      (void)is_empty[round % 2].arrive();
    } else {
      is_empty[round % 2].arrive_and_wait();
      buffers[round % 2][lane] = in[round * 32 + lane];
      (void)is_full[round % 2].arrive();
    }
  }
}

__global__ void copy_with_barrier(const int* in, int* out) {
  __shared__ BlockBarrier barrier;
  __shared__ alignas(16) int tile[threads];
  const cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, threads);
  block.sync();
  for (int round = 0; round < rounds; ++round) {
    cuda::memcpy_async(block, tile, in + round * threads, cuda::aligned_size_t<16>(sizeof tile),
                       barrier);
    barrier.arrive_and_wait();
    out[global_index()] += tile[threads - 1 - threadIdx.x];
    barrier.wait(barrier.arrive());
  }
  barrier.arrive_and_drop();
}

__global__ void block_pipeline(const int* in, int* out) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ int tiles[2][threads];
  const cg::thread_block block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int used = 0, fetched = 0; used < rounds; ++used) {
    for (; fetched < rounds && fetched < used + 2; ++fetched) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, tiles[fetched % 2], in + fetched * threads, sizeof tiles[0],
                         pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    out[global_index()] += tiles[used % 2][(threadIdx.x + used) % threads];
    pipeline.consumer_release();
  }
}

__global__ void thread_pipeline(const int* in, int* out) {
  __shared__ int tiles[2][threads];
  auto pipeline = cuda::make_pipeline();
  for (int stage = 0; stage < 2; ++stage) {
    pipeline.producer_acquire();
    cuda::memcpy_async(&tiles[stage][threadIdx.x], in + stage * threads + threadIdx.x, sizeof(int),
                       pipeline);
    pipeline.producer_commit();
  }
  cuda::pipeline_consumer_wait_prior<1>(pipeline);
  out[global_index()] = tiles[0][threadIdx.x];
  cuda::pipeline_consumer_wait_prior<0>(pipeline);
  __syncthreads();
  out[global_index()] += tiles[1][threads - 1 - threadIdx.x];
}

using GridBarrier = cuda::barrier<cuda::thread_scope_device>;

__global__ void start_barrier(GridBarrier* barrier, int count) { init(barrier, count); }

__global__ void across_blocks(GridBarrier* barrier, int* out) {
  const int count = gridDim.x * threads;
  out[count + global_index()] = global_index() * 3;
  barrier->arrive_and_wait();
  out[global_index()] = out[2 * count - 1 - global_index()];
}

// Each block waits for the one before it.
__global__ void relay(int* flags, int* out) {
  using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;
  if (blockIdx.x > 0 && threadIdx.x == 0)
    Flag(flags[blockIdx.x - 1]).wait(0, cuda::memory_order_acquire);
  __syncthreads();
  out[global_index()] =
      1 + (blockIdx.x == 0 ? threadIdx.x : out[blockIdx.x * threads - 1 - threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) {
    Flag(flags[blockIdx.x]).store(1, cuda::memory_order_release);
    Flag(flags[blockIdx.x]).notify_all();
  }
}

struct Totals {
  cuda::atomic<long long> sum;
  cuda::atomic<int, cuda::thread_scope_device> least;
  cuda::atomic<float> real;
  cuda::atomic<unsigned char> byte;
  cuda::atomic<unsigned> product;
};

__global__ void totals(Totals* all) {
  __shared__ cuda::atomic<int, cuda::thread_scope_block> in_block;
  if (threadIdx.x == 0) in_block.store(0, cuda::memory_order_relaxed);
  __syncthreads();
  all->sum += in_block++;
  all->least.fetch_min(static_cast<int>(scramble(global_index())), cuda::memory_order_relaxed);
  all->real.fetch_add(0.5f);
  all->byte.fetch_add(3, cuda::memory_order_acq_rel);
  unsigned seen = all->product.load();
  while (!all->product.compare_exchange_weak(seen, seen * 3 + 1)) {
  }
}

int main() {
  Results<int> in(rounds * threads), out(8 * threads), flags(8);
  for (int i = 0; i < rounds * threads; ++i) in[i] = scramble(i) % 1000;

  producer_and_consumer<<<2, threads>>>(in, out);
  out.print("producer and consumer");
  copy_with_barrier<<<2, threads>>>(in, out);
  out.print("copy with a barrier");
  block_pipeline<<<2, threads>>>(in, out);
  out.print("pipeline of a block");
  thread_pipeline<<<2, threads>>>(in, out);
  out.print("pipeline of a thread");
  Results<GridBarrier> barrier(1);
  start_barrier<<<1, 1>>>(barrier, 4 * threads);
  across_blocks<<<4, threads>>>(barrier, out);
  out.print("barrier across blocks");
  relay<<<8, threads>>>(flags, out);
  out.print("relay");

  Results<Totals> memory(1);
  Totals* const all = memory;
  totals<<<3, threads>>>(all);
  finish();
  printf("totals: %lld %d %g %d %u\n", all->sum.load(), all->least.load(), all->real.load(),
         all->byte.load(), all->product.load());
}
