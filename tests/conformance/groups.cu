#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "common.cuh"

namespace cg = cooperative_groups;

#define IN_TILES(size, ...)                                               \
  call_with_index<<<1, 128>>>([=] __device__(int i) {                     \
    const auto tile = cg::tiled_partition<size>(cg::this_thread_block()); \
    out[i] = __VA_ARGS__;                                                 \
  });                                                                     \
  results.print(#size ": " #__VA_ARGS__)
#define COALESCED(...)                                           \
  call_with_index<<<1, 64>>>([=] __device__(int i) {             \
    if (i % 3 != 0) {                                            \
      const cg::coalesced_group group = cg::coalesced_threads(); \
      out[i] = __VA_ARGS__;                                      \
    }                                                            \
  });                                                            \
  results.print(#__VA_ARGS__)

__device__ int sum_of(cg::thread_group group, int* scratch, int value) {
  const int rank = group.thread_rank();
  for (int step = group.size() / 2; step > 0; step /= 2) {
    scratch[rank] = value;
    group.sync();
    if (rank < step) value += scratch[rank + step];
    group.sync();
  }
  return value;
}

__global__ void any_group(int* out) {
  __shared__ int scratch[64];
  const cg::thread_block block = cg::this_thread_block();
  const int whole = sum_of(block, scratch, block.thread_rank());
  const cg::thread_group part = cg::tiled_partition(block, 8);
  const int eighth = sum_of(part, scratch + block.thread_rank() / 8 * 8, block.thread_index().y);
  if (part.thread_rank() == 0)
    out[block.thread_rank() / 8] = eighth + (block.thread_rank() == 0 ? whole : 0);
}

__global__ void copies(int* out) {
  __shared__ int staged[100];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, staged, out, sizeof staged);
  cg::wait(block);
  out[threadIdx.x] = staged[99 - threadIdx.x];
}

__global__ void whole_grid(int* out) {
  const cg::grid_group grid = cg::this_grid();
  int value = grid.thread_rank();
  for (int round = 0; round < 5; ++round) {
    out[grid.thread_rank()] = value;
    grid.sync();
    value += out[(grid.thread_rank() + 37) % grid.size()];
    cg::sync(grid);
  }
  out[grid.thread_rank()] = value;
}

int main() {
  Results<> results(512);
  int* out = results;
  IN_TILES(8, tile.thread_rank() + 10 * tile.meta_group_rank() + 1000 * tile.meta_group_size());
  IN_TILES(16, tile.shfl(i, 3) + 100 * tile.shfl_down(i, 2) + 10000 * tile.shfl_up(i, 1));
  IN_TILES(4, tile.ballot(i % 3) + 100 * tile.any(i == 5) + 1000 * tile.all(i < 6) +
                  10000 * tile.shfl_xor(i, 1));
  IN_TILES(8, tile.match_any(i % 3));
  IN_TILES(32, cg::reduce(tile, i, cg::plus<int>()));
  IN_TILES(8, cg::reduce(tile, scramble(i) % 99, cg::greater<unsigned>()));
  IN_TILES(16, cg::reduce(tile, i * 0.5f, [](float a, float b) { return a + b; }));
  IN_TILES(32, cg::inclusive_scan(tile, i) + 10000 * cg::exclusive_scan(tile, 1));
  IN_TILES(32, cg::tiled_partition<4>(tile).meta_group_rank());
  IN_TILES(32, cg::labeled_partition(tile, i % 3).thread_rank() +
                   100 * cg::binary_partition(tile, i % 5 == 0).size());
  IN_TILES(64, cg::reduce(tile, i, cg::plus<int>()) + tile.shfl(i, 40) + tile.any(i == 100));
  COALESCED(group.thread_rank() + 100 * group.size());
  COALESCED(group.shfl(i, 2) + 100 * group.shfl_down(i, 1));
  COALESCED(group.ballot(i & 1));
  COALESCED(cg::reduce(group, i, cg::plus<int>()));

  any_group<<<1, dim3(8, 8)>>>(out);
  results.print("any group");
  for (int i = 0; i < 100; ++i) out[i] = i;
  copies<<<1, 32>>>(out);
  results.print("memcpy_async");
  void* arguments[] = {&out};
  OK(cudaLaunchCooperativeKernel(whole_grid, 16, 32, arguments));
  results.print("grid");
  SHOW(cudaLaunchCooperativeKernel(whole_grid, 100000, 32, arguments));
}
