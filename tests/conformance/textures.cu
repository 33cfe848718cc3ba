#include <cuda_fp16.h>

#include <vector>

#include "common.cuh"

template <typename T>
cudaResourceDesc filled_array(cudaExtent size, unsigned flags = 0) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
  cudaResourceDesc resource = {};
  OK(cudaMalloc3DArray(&resource.res.array.array, &format, size, flags));
  cudaMemcpy3DParms copy = {};
  copy.extent =
      make_cudaExtent(size.width, size.height ? size.height : 1, size.depth ? size.depth : 1);
  std::vector<T> texels(copy.extent.width * copy.extent.height * copy.extent.depth);
  for (size_t i = 0; i < texels.size(); ++i) texels[i] = static_cast<T>(scramble(i) % 200);
  copy.srcPtr =
      make_cudaPitchedPtr(texels.data(), size.width * sizeof(T), size.width, copy.extent.height);
  copy.dstArray = resource.res.array.array;
  copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&copy));
  return resource;
}

cudaTextureDesc sampling(cudaTextureAddressMode mode, bool normalised = false,
                         bool filtered = false) {
  cudaTextureDesc description = {};
  description.addressMode[0] = description.addressMode[1] = description.addressMode[2] = mode;
  description.normalizedCoords = normalised;
  description.filterMode = filtered ? cudaFilterModeLinear : cudaFilterModePoint;
  description.borderColor[0] = 7;
  return description;
}

// Coordinates are multiples of a quarter texel, which the hardware filters exactly.
#define SAMPLE(resource, description, ...)                                                  \
  {                                                                                         \
    cudaTextureObject_t t;                                                                  \
    const cudaTextureDesc settings = description;                                           \
    OK(cudaCreateTextureObject(&t, &resource, &settings, nullptr));                         \
    call_with_index<<<2, 128>>>([=] __device__(int i) {                                     \
      const float x = scramble(i) % 64 * 0.25f - 4, y = scramble(i + 999) % 32 * 0.25f - 2, \
                  z = i % 24 * 0.25f - 1;                                                   \
      (void)x, (void)y, (void)z;                                                            \
      out[i] = __VA_ARGS__;                                                                 \
    });                                                                                     \
    results.print(#description " " #__VA_ARGS__, 4);                                        \
    OK(cudaDestroyTextureObject(t));                                                        \
  }

int main() {
  Results<float> results(256);
  float* out = results;
  const cudaResourceDesc line = filled_array<float>({8, 0, 0}),
                         plane = filled_array<float>({8, 4, 0});
  const cudaResourceDesc volume = filled_array<float>({8, 4, 4}),
                         layers = filled_array<float>({8, 4, 3}, cudaArrayLayered);
  const cudaResourceDesc cube = filled_array<float>({4, 4, 6}, cudaArrayCubemap),
                         bytes = filled_array<signed char>({8, 4, 0});
  const cudaResourceDesc gathered = filled_array<float>({8, 4, 0}, cudaArrayTextureGather);
  SAMPLE(line, sampling(cudaAddressModeClamp), tex1D<float>(t, x));
  SAMPLE(line, sampling(cudaAddressModeWrap), tex1D<float>(t, x));
  SAMPLE(line, sampling(cudaAddressModeBorder, false, true), tex1D<float>(t, x));
  SAMPLE(plane, sampling(cudaAddressModeBorder), tex2D<float>(t, x, y));
  SAMPLE(plane, sampling(cudaAddressModeClamp, false, true), tex2D<float>(t, x, y));
  SAMPLE(plane, sampling(cudaAddressModeWrap, true), tex2D<float>(t, x / 8, y / 4));
  SAMPLE(plane, sampling(cudaAddressModeWrap, true, true), tex2D<float>(t, x / 8, y / 4));
  SAMPLE(plane, sampling(cudaAddressModeMirror, true, true), tex2D<float>(t, x / 8, y / 4));
  SAMPLE(volume, sampling(cudaAddressModeClamp, false, true), tex3D<float>(t, x, y, z));
  SAMPLE(layers, sampling(cudaAddressModeClamp), tex2DLayered<float>(t, x, y, i % 3));
  SAMPLE(cube, sampling(cudaAddressModeClamp, true),
         texCubemap<float>(t, x - 4.03f, 2 * y - 4.11f, 2 * z - 4.17f));
  SAMPLE(gathered, sampling(cudaAddressModeClamp),
         tex2Dgather<float4>(t, x, y).x + 256 * tex2Dgather<float4>(t, x, y).z);
  SAMPLE(bytes, sampling(cudaAddressModeClamp), tex2D<signed char>(t, x, y));
  cudaTextureDesc as_fraction = sampling(cudaAddressModeClamp);
  as_fraction.readMode = cudaReadModeNormalizedFloat;
  SAMPLE(bytes, as_fraction, rintf(tex2D<float>(t, x, y) * 127));

  Results<int> numbers(1024);
  for (int i = 0; i < 1024; ++i) numbers[i] = 3 * i;
  cudaResourceDesc linear = {}, pitched = {};
  linear.resType = cudaResourceTypeLinear;
  linear.res.linear = {numbers.get(), cudaCreateChannelDesc<int2>(), 100 * sizeof(int2)};
  SAMPLE(linear, sampling(cudaAddressModeClamp), tex1Dfetch<int2>(t, i - 2).y);
  pitched.resType = cudaResourceTypePitch2D;
  pitched.res.pitch2D = {numbers.get(), cudaCreateChannelDesc<int>(), 8, 4, 512};
  SAMPLE(pitched, sampling(cudaAddressModeClamp), tex2D<int>(t, x, y));

  const cudaResourceDesc canvas = filled_array<float>({8, 4, 0}, cudaArraySurfaceLoadStore);
  cudaSurfaceObject_t surface;
  OK(cudaCreateSurfaceObject(&surface, &canvas));
  call_with_index<<<1, 12>>>(
      [=] __device__(int i) { surf2Dwrite(i * 0.5f, surface, 4 * i, 1, cudaBoundaryModeZero); });
  call_with_index<<<1, 12>>>([=] __device__(int i) {
    out[i] = surf2Dread<float>(surface, 4 * i, 1, cudaBoundaryModeClamp);
  });
  results.print("surface", 12);
  OK(cudaMemcpy2DFromArray(out, 16, canvas.res.array.array, 8, 0, 16, 2, cudaMemcpyDeviceToHost));
  results.print("from an array");
  OK(cudaDestroySurfaceObject(surface));

  cudaTextureObject_t refused;
  const cudaTextureDesc filtered = sampling(cudaAddressModeClamp, false, true);
  SHOW(cudaCreateTextureObject(&refused, &bytes, &filtered, nullptr));
  SHOW(cudaCreateTextureObject(&refused, &plane, &as_fraction, nullptr));
  SHOW(cudaMemcpy2DToArray(plane.res.array.array, 0, 0, out, 64, 64, 1, cudaMemcpyHostToDevice));
  cudaArray_t array;
  const cudaChannelFormatDesc three =
      cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat);
  SHOW(cudaMallocArray(&array, &three, 4, 4));
  for (const cudaResourceDesc& resource :
       {line, plane, volume, layers, cube, bytes, gathered, canvas})
    OK(cudaFreeArray(resource.res.array.array));
}
