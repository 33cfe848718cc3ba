// Thrust and CUB, as every release of CCCL from Debian's on has them.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include <cub/block/block_reduce.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cuda/atomic>
#include <cuda/barrier>

// These come last, as CCCL declares some of their classes ahead.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "common.cuh"

// Enough for several tiles, which look back at each other.
constexpr int count = 20011;

struct Scrambled {
  __host__ __device__ unsigned operator()(int i) const { return scramble(i) % 5000; }
};

struct Side {
  __host__ __device__ int operator()(unsigned) const {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 1000;
#endif
  }
};

__global__ void collectives(int* out) {
  using Reduce = cub::BlockReduce<int, 96>;
  using Scan = cub::WarpScan<int>;
  __shared__ Reduce::TempStorage for_reduce;
  __shared__ Scan::TempStorage for_scans[3];
  int prefix = 0;
  Scan(for_scans[threadIdx.x / 32]).InclusiveSum(global_index(), prefix);
  const int total = Reduce(for_reduce).Sum(prefix);
  if (threadIdx.x == 0) out[blockIdx.x] = total;
}

__global__ void merge_sort(int* out) {
  using Sort = cub::WarpMergeSort<int, 2>;
  __shared__ Sort::TempStorage storage;
  int keys[] = {int(scramble(threadIdx.x) % 100), int(threadIdx.x)};
  Sort(storage).Sort(keys, [](int a, int b) { return a > b; });
  out[threadIdx.x] = 100 * keys[0] + keys[1];
}

__global__ void updates(int* out) {
  namespace cg = cooperative_groups;
  const auto tile = cg::tiled_partition<4>(cg::this_thread_block());
  const int value = threadIdx.x + 1;
  const cuda::atomic_ref<int, cuda::thread_scope_device> total(out[0]);
  out[4 + threadIdx.x] = cg::inclusive_scan_update(tile, total, value);
  out[8 + threadIdx.x] = cg::exclusive_scan_update(tile, total, value);
  cg::reduce_update_async(tile, total, value, cg::plus<int>());
  cg::reduce_store_async(tile, out + 1, value, cg::greater<int>());
  cg::invoke_one(tile, [&] { out[2] += 1; });
  const int chosen = cg::invoke_one_broadcast(tile, [](int seven) { return seven; }, 7);
  atomicAdd(out + 3, chosen);
}

int main() {
  Results<unsigned> out(count);
  thrust::device_vector<unsigned> keys(count);
  const thrust::counting_iterator<int> zero(0);
  thrust::transform(zero, zero + count, keys.begin(), Scrambled());
  printf("on the device: %d\n",
         thrust::transform_reduce(keys.begin(), keys.end(), Side(), 0, thrust::plus<int>()));

  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  thrust::inclusive_scan(thrust::cuda::par.on(stream), keys.begin(), keys.end(), out.get());
  out.print("scan");
  thrust::copy_if(thrust::device, keys.begin(), keys.end(), out.get(),
                  [] __host__ __device__(unsigned key) { return key % 7 == 0; });
  out.print("copy_if");

  thrust::sort(keys.begin(), keys.end());
  const thrust::host_vector<unsigned> sorted = keys;
  memcpy(out.get(), sorted.data(), count * sizeof(unsigned));
  out.print("sort");
  printf("unique: %td\n", thrust::unique(keys.begin(), keys.end()) - keys.begin());

  Results<> totals(4);
  collectives<<<4, 96>>>(totals);
  totals.print("collectives");
  Results<> merged(32);
  merge_sort<<<1, 32>>>(merged);
  merged.print("merge sort");
  Results<> updated(12);
  updates<<<1, 4>>>(updated);
  updated.print("updates", 12);
  OK(cudaStreamDestroy(stream));
}
