// Thrust and CUB, as every release of CCCL from Debian's on has them.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include <cub/block/block_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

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

  Results<> totals(4);
  collectives<<<4, 96>>>(totals);
  totals.print("collectives");
  OK(cudaStreamDestroy(stream));
}
