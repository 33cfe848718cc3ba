// The C++ forms of runtime calls, which take typed pointers, symbols and kernels.
#pragma once

#include <type_traits>

#include "../cuda_runtime_api.h"

namespace cuweld {
namespace emulator {

template <typename T>
void** untyped(T** pointer) {
  return (void**)pointer;
}

template <typename T>
const void* symbol_address(const T& symbol) {
  return (const void*)__builtin_addressof(symbol);
}

// The element type of a vector type; any other type is its own.
template <typename T, typename = void>
struct Element {
  using type = T;
};
template <typename T>
struct Element<T, decltype(void(T::x))> {
  using type = decltype(T::x);
};

}  // namespace emulator
}  // namespace cuweld

template <typename T>
cudaError_t cudaMalloc(T** memory, size_t bytes) {
  return ::cudaMalloc(cuweld::emulator::untyped(memory), bytes);
}
template <typename T>
cudaError_t cudaMallocPitch(T** memory, size_t* pitch, size_t width, size_t height) {
  return ::cudaMallocPitch(cuweld::emulator::untyped(memory), pitch, width, height);
}
template <typename T>
cudaError_t cudaMallocManaged(T** memory, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged(cuweld::emulator::untyped(memory), bytes, flags);
}
template <typename T>
cudaError_t cudaMallocAsync(T** memory, size_t bytes, cudaStream_t stream) {
  return ::cudaMallocAsync(cuweld::emulator::untyped(memory), bytes, stream);
}
inline cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaMemPool_t pool,
                                   cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync(memory, bytes, pool, stream);
}
template <typename T>
cudaError_t cudaMallocAsync(T** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync(cuweld::emulator::untyped(memory), bytes, pool, stream);
}
template <typename T>
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T* memory, size_t bytes = 0,
                                     unsigned flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(stream, (void*)memory, bytes, flags);
}
template <typename T>
cudaError_t cudaMallocFromPoolAsync(T** memory, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync(cuweld::emulator::untyped(memory), bytes, pool, stream);
}
template <typename T>
cudaError_t cudaHostAlloc(T** memory, size_t bytes, unsigned flags) {
  return ::cudaHostAlloc(cuweld::emulator::untyped(memory), bytes, flags);
}
template <typename T>
cudaError_t cudaMallocHost(T** memory, size_t bytes, unsigned flags = 0) {
  return ::cudaHostAlloc(cuweld::emulator::untyped(memory), bytes, flags);
}
template <typename T>
cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
  return ::cudaHostGetDevicePointer(cuweld::emulator::untyped(on_device), on_host, flags);
}
inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return ::cudaEventCreateWithFlags(event, flags);
}

// CUDA 12 names the place by a device's number.
CUWELD_REMOVED inline cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes,
                                                       int ordinal, cudaStream_t stream = 0) {
  const cudaMemLocationType type =
      ordinal == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  return ::cudaMemPrefetchAsync(memory, bytes, cudaMemLocation{type, ordinal}, 0, stream);
}
CUWELD_REMOVED inline cudaError_t cudaMemAdvise(const void* memory, size_t bytes,
                                                cudaMemoryAdvise advice, int ordinal) {
  const cudaMemLocationType type =
      ordinal == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  return ::cudaMemAdvise(memory, bytes, advice, cudaMemLocation{type, ordinal});
}

template <typename T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol(cuweld::emulator::symbol_address(symbol), from, bytes, offset, kind);
}
template <typename T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = 0) {
  return ::cudaMemcpyToSymbolAsync(cuweld::emulator::symbol_address(symbol), from, bytes, offset,
                                   kind, stream);
}
template <typename T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(to, cuweld::emulator::symbol_address(symbol), bytes, offset, kind);
}
template <typename T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(to, cuweld::emulator::symbol_address(symbol), bytes, offset,
                                     kind, stream);
}
template <typename T>
cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
  return ::cudaGetSymbolAddress(address, cuweld::emulator::symbol_address(symbol));
}
template <typename T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
  return ::cudaGetSymbolSize(bytes, cuweld::emulator::symbol_address(symbol));
}

template <typename T>
cudaError_t cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared_bytes, stream);
}
template <typename... Parameter, typename... Argument>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* launch, void (*kernel)(Parameter...),
                               Argument&&... argument) {
  const auto with_converted = [=](Parameter... converted) {
    void* arguments[] = {(void*)__builtin_addressof(converted)..., nullptr};
    return ::cudaLaunchKernelExC(launch, (const void*)kernel, arguments);
  };
  return with_converted(static_cast<Argument&&>(argument)...);
}
template <typename T>
cudaError_t cudaLaunchCooperativeKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, shared_bytes,
                                       stream);
}
template <typename T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, T* kernel) {
  return ::cudaFuncGetAttributes(attributes, (const void*)kernel);
}
template <typename T>
cudaError_t cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute, int value) {
  return ::cudaFuncSetAttribute((const void*)kernel, attribute, value);
}
template <typename T>
cudaError_t cudaFuncSetSharedMemConfig(T* kernel, cudaSharedMemConfig banks) {
  return ::cudaFuncSetSharedMemConfig((const void*)kernel, banks);
}
template <typename T>
cudaError_t cudaFuncSetCacheConfig(T* kernel, cudaFuncCache preference) {
  return ::cudaFuncSetCacheConfig((const void*)kernel, preference);
}
template <typename T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, T kernel, int threads,
                                                          size_t shared_bytes) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads,
                                                         shared_bytes);
}
template <typename T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, T kernel,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void*)kernel,
                                                                  threads, shared_bytes, flags);
}
template <typename T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, T* kernel, int blocks,
                                                      int threads) {
  return ::cudaOccupancyAvailableDynamicSMemPerBlock(bytes, (const void*)kernel, blocks, threads);
}

// The largest block size among those that keep the most threads resident.
template <typename SharedBytes, typename T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* grid_size, int* block_size,
                                                           T kernel, SharedBytes shared_bytes,
                                                           int limit = 0) {
  cudaFuncAttributes attributes;
  int multiprocessors = 0;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  cudaError_t status = ::cudaFuncGetAttributes(&attributes, (const void*)kernel);
  if (status != cudaSuccess) return status;
  if (limit <= 0 || limit > attributes.maxThreadsPerBlock) limit = attributes.maxThreadsPerBlock;
  *grid_size = *block_size = 0;
  for (int threads = limit; threads > 0 && status == cudaSuccess;
       threads = (threads - 1) / 32 * 32) {
    int blocks = 0;
    status = ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                             shared_bytes(threads));
    if (blocks * multiprocessors * threads > *grid_size * *block_size) {
      *grid_size = blocks * multiprocessors;
      *block_size = threads;
    }
  }
  return status;
}
template <typename T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, T kernel,
                                               size_t shared_bytes = 0, int limit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      grid_size, block_size, kernel, [=](int) { return shared_bytes; }, limit);
}
// The flags are about caches.
template <typename SharedBytes, typename T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* grid_size, int* block_size,
                                                                    T kernel,
                                                                    SharedBytes shared_bytes,
                                                                    int limit = 0, unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid_size, block_size, kernel, shared_bytes,
                                                        limit);
}
template <typename T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* grid_size, int* block_size, T kernel,
                                                        size_t shared_bytes = 0, int limit = 0,
                                                        unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSize(grid_size, block_size, kernel, shared_bytes, limit);
}

template <typename T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  using Scalar = typename cuweld::emulator::Element<T>::type;
  const int count = sizeof(T) / sizeof(Scalar);
  const int bits = 8 * sizeof(Scalar);
  if (!std::is_arithmetic<Scalar>::value || count == 3 || bits == 64) {
    return {0, 0, 0, 0, cudaChannelFormatKindNone};
  }
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
          std::is_floating_point<Scalar>::value ? cudaChannelFormatKindFloat
          : std::is_signed<Scalar>::value       ? cudaChannelFormatKindSigned
                                                : cudaChannelFormatKindUnsigned};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}

#include "graph_overloads.h"
