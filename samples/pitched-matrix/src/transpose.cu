#include "transpose.h"

namespace {

constexpr int tile = 64;
constexpr int block_rows = 8;

__device__ float& at(const matrix& m, int row, int column) {
  return reinterpret_cast<float*>(reinterpret_cast<char*>(m.data) + row * m.pitch)[column];
}

// A tile goes through shared memory, so that both the reads and the writes run along rows.
__global__ void transpose_kernel(matrix in, matrix out) {
  // The spare column puts the elements of each column in different banks.
  __shared__ float staged[tile][tile + 1];
  const int tiles_down = (in.rows + tile - 1) / tile;
  const int top = blockIdx.x % tiles_down * tile, left = blockIdx.x / tiles_down * tile;
  const int x = threadIdx.x;

  for (int k = 0; k < tile; k += block_rows) {
    const int y = threadIdx.y + k;
    const bool inside = top + y < in.rows && left + x < in.columns;
    staged[y][x] = inside ? at(in, top + y, left + x) : 0;
  }
  __syncthreads();
  for (int k = 0; k < tile; k += block_rows) {
    const int y = threadIdx.y + k;
    if (left + y < out.rows && top + x < out.columns) at(out, left + y, top + x) = staged[x][y];
  }
}

}  // namespace

extern "C" cudaError_t transpose(matrix in, matrix out, cudaStream_t stream) {
  if (in.rows != out.columns || in.columns != out.rows) return cudaErrorInvalidValue;
  if (in.rows == 0 || in.columns == 0) return cudaSuccess;
  const int tiles = ((in.rows + tile - 1) / tile) * ((in.columns + tile - 1) / tile);
  // Unlike <<<...>>> followed by cudaGetLastError, this never reports an earlier call's error.
  cudaLaunchConfig_t launch = {};
  launch.gridDim = tiles;
  launch.blockDim = dim3(tile, block_rows);
  launch.stream = stream;
  return cudaLaunchKernelEx(&launch, transpose_kernel, in, out);
}
