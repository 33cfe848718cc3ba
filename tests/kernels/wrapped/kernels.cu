// Kernels as people have them, each of which finds its index in another way.
#include <cstdio>

#define TILE 8

static __global__ void flat(float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 2 * in[i];
}

extern "C" __global__ void rows_in_x(int* a, int height, int width) {
  const int row = blockDim.x * blockIdx.x + threadIdx.x,
            column = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= height || column >= width) return;
  a[row * width + column] += 1;
}

namespace old {
template <typename Number>
__global__ void tiled(Number* a, int m, int n) {
  const int bx = blockIdx.x, by = blockIdx.y;
  const int column = bx * TILE + threadIdx.x;
  const int row = by * TILE + threadIdx.y;
  if (row < m && column < n) a[row * n + column] += 1;
}
}  // namespace old

__global__ void __launch_bounds__(64) block_a_row(int* a, int m, int n) {
  const int row = blockIdx.x;
  for (int column = threadIdx.x; column < n; column += blockDim.x) a[row * n + column] += 1;
}

int count_calls();

int main() {
  std::printf("%d\n", count_calls());
  flat<<<1, 1>>>(nullptr, nullptr, 0);
}
