#include <algorithm>

#include "kernels.hpp"

namespace {

constexpr int tile_width = 128;
constexpr int tile_height = 16;

// Centred, with zeros on both sides. A kernel's arguments lie in constant memory, which is fast
// where every thread reads the same tap at once. Each launch has its own, so calls cannot clash.
struct Taps {
  float values[2 * largest_radius + 1];
};

template <typename T>
struct FromMemory {
  View<T> image;
  __device__ float operator()(int x, int y) const {
    return image
        .pixels[min(max(y, 0), image.height - 1) * image.stride + min(max(x, 0), image.width - 1)];
  }
};

template <typename T>
struct FromTexture {
  cudaTextureObject_t texture;
  __device__ float operator()(int x, int y) const { return tex2D<T>(texture, x, y); }
};

__device__ void store(float& pixel, float value) { pixel = value; }
__device__ void store(std::uint8_t& pixel, float value) {
  pixel = min(__float2uint_rn(value), 255u);
}

template <int radius>
__device__ float weighted_sum(const Taps& taps, const float* first) {
  float sum = 0;
  for (int k = 0; k <= 2 * radius; ++k) sum += taps.values[largest_radius - radius + k] * first[k];
  return sum;
}

// Both passes in one kernel, so the image crosses the bus once each way. Each thread filters a
// column of the tile in registers; the threads at the tile's sides only supply their neighbours.
template <int radius, typename Source, typename Out>
__global__ void filter_kernel(Source source, View<Out> out, const Taps taps) {
  __shared__ float filtered[tile_height][tile_width];
  const int t = threadIdx.x;
  const int x = blockIdx.x * (tile_width - 2 * radius) + t;
  const int top = blockIdx.y * tile_height;

  float column[tile_height + 2 * radius];
#pragma unroll
  for (int k = 0; k < tile_height + 2 * radius; ++k)
    column[k] = source(x - radius, top + k - radius);
#pragma unroll
  for (int k = 0; k < tile_height; ++k) filtered[k][t] = weighted_sum<radius>(taps, column + k);
  __syncthreads();

  if (t >= tile_width - 2 * radius || x >= out.width) return;
#pragma unroll
  for (int k = 0; k < tile_height; ++k) {
    if (top + k < out.height)
      store(out.pixels[(top + k) * out.stride + x], weighted_sum<radius>(taps, &filtered[k][t]));
  }
}

// Loops unroll only for a radius that is known, so it is rounded up to 2, 4 or 8.
template <int compiled = 2, typename Source, typename Out>
cudaError_t launch_for_radius(Source source, View<Out> out, const Taps& taps, int radius) {
  if constexpr (compiled < largest_radius) {
    if (radius > compiled) return launch_for_radius<2 * compiled>(source, out, taps, radius);
  }
  const int useful = tile_width - 2 * compiled;
  // Unlike <<<...>>> followed by cudaGetLastError, this never reports an earlier call's error.
  cudaLaunchConfig_t launch = {};
  launch.gridDim =
      dim3((out.width + useful - 1) / useful, (out.height + tile_height - 1) / tile_height);
  launch.blockDim = tile_width;
  return cudaLaunchKernelEx(&launch, filter_kernel<compiled, Source, Out>, source, out, taps);
}

}  // namespace

template <typename In, typename Out>
cudaError_t launch_filter(
    View<In> in, cudaTextureObject_t texture, View<Out> out, const std::vector<float>& taps) {
  const int radius = static_cast<int>(taps.size() / 2);
  Taps centred = {};
  std::copy(taps.begin(), taps.end(), centred.values + largest_radius - radius);
  return texture != 0 ? launch_for_radius(FromTexture<In>{texture}, out, centred, radius)
                      : launch_for_radius(FromMemory<In>{in}, out, centred, radius);
}

template cudaError_t launch_filter(
    View<uint8_t>, cudaTextureObject_t, View<uint8_t>, const std::vector<float>&);
template cudaError_t launch_filter(
    View<uint8_t>, cudaTextureObject_t, View<float>, const std::vector<float>&);
template cudaError_t launch_filter(
    View<float>, cudaTextureObject_t, View<uint8_t>, const std::vector<float>&);
template cudaError_t launch_filter(
    View<float>, cudaTextureObject_t, View<float>, const std::vector<float>&);
