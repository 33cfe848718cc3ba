#include "runtime/device.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "runtime/process_wide.hpp"

namespace cuweld::emulator {
namespace {

template <std::size_t size>
void set(int (&field)[size], std::array<int, size> values) {  // NOLINT(modernize-avoid-c-arrays)
  std::copy(values.begin(), values.end(), field);
}

void set_limits(cudaDeviceProp& device) {
  const std::size_t installed =
      static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  device.totalGlobalMem = std::min(installed / 2 >> 20 << 20, std::size_t{8} << 30);
  device.multiProcessorCount = 8;
  device.warpSize = 32;
  device.maxThreadsPerBlock = 1024;
  set(device.maxThreadsDim, {1024, 1024, 64});
  set(device.maxGridSize, {INT_MAX, 65535, 65535});
  device.maxThreadsPerMultiProcessor = 2048;
  device.maxBlocksPerMultiProcessor = 32;
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.sharedMemPerBlock = 48 << 10;
  device.sharedMemPerBlockOptin = most_shared_bytes;
  device.reservedSharedMemPerBlock = 1024;
  device.sharedMemPerMultiprocessor = most_shared_bytes + device.reservedSharedMemPerBlock;
  device.totalConstMem = 64 << 10;
  device.memPitch = INT_MAX;
  device.l2CacheSize = device.persistingL2CacheMaxSize = 4 << 20;
  device.accessPolicyMaxWindowSize = 128 << 20;
  device.clockRate = device.memoryClockRate = 1000000;
  device.memoryBusWidth = 128;
  device.singleToDoublePrecisionPerfRatio = 2;
}

void set_texture_limits(cudaDeviceProp& device) {
  device.textureAlignment = device.surfaceAlignment = 512;
  device.texturePitchAlignment = 32;
  device.maxTexture1D = 131072;
  device.maxTexture1DLinear = 1 << 28;
  device.maxTextureCubemap = device.maxSurfaceCubemap = device.maxSurface1D = 32768;
  set(device.maxTexture2D, {131072, 65536});
  set(device.maxSurface2D, {131072, 65536});
  set(device.maxTexture2DLinear, {131072, 65000, 2097120});
  set(device.maxTexture2DGather, {32768, 32768});
  set(device.maxTexture3D, {16384, 16384, 16384});
  set(device.maxSurface3D, {16384, 16384, 16384});
  set(device.maxTexture1DLayered, {32768, 2048});
  set(device.maxSurface1DLayered, {32768, 2048});
  set(device.maxTexture2DLayered, {32768, 32768, 2048});
  set(device.maxSurface2DLayered, {32768, 32768, 2048});
  set(device.maxTextureCubemapLayered, {32768, 2046});
  set(device.maxSurfaceCubemapLayered, {32768, 2046});
}

}  // namespace

const cudaDeviceProp& properties() {
  static const cudaDeviceProp answer = [] {
    cudaDeviceProp device{};
    std::strncpy(device.name, "cuweld emulator (CPU)", sizeof device.name);
    std::memcpy(device.uuid.bytes, "cuweld-emulator", sizeof device.uuid.bytes);
    device.major = 8;
    set_limits(device);
    set_texture_limits(device);
    for (int* const ability :
         {&device.canMapHostMemory, &device.concurrentKernels, &device.deviceOverlap,
          &device.asyncEngineCount, &device.unifiedAddressing, &device.streamPrioritiesSupported,
          &device.globalL1CacheSupported, &device.localL1CacheSupported, &device.managedMemory,
          &device.concurrentManagedAccess, &device.canUseHostPointerForRegisteredMem,
          &device.cooperativeLaunch, &device.hostRegisterSupported, &device.memoryPoolsSupported,
          &device.computePreemptionSupported}) {
      *ability = 1;
    }
    return device;
  }();
  return answer;
}

void Settings::reset() {
  constexpr std::array<std::size_t, std::tuple_size_v<decltype(limits)>> defaults = {
      1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};
  std::copy(defaults.begin(), defaults.end(), limits.begin());
  flags = 0;
  cache_preference = cudaFuncCachePreferNone;
}

Settings& settings() { return process_wide<Settings>(); }

}  // namespace cuweld::emulator
