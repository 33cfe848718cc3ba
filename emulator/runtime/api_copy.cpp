#include "runtime/copies.hpp"
#include "runtime/streams.hpp"

using namespace cuweld::emulator;

namespace {

cudaError_t copy(const Side& to, const Side& from, cudaExtent size, cudaMemcpyKind kind,
                 cudaStream_t stream) {
  return submit(stream, copying(to, from, size, kind));
}

cudaError_t and_wait(cudaError_t status) {
  return status != cudaSuccess ? status : record(wait_for(*find_stream(nullptr)));
}

}  // namespace

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copy(linear(to, to_pitch), linear(from, from_pitch), {width, height, 1}, kind, stream);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return submit(stream, describe_copy(to, from, bytes, kind));
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t bytes, cudaStream_t stream) {
  return (to_device | from_device) == 0
             ? cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream)
             : record(cudaErrorInvalidDevice);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return submit(stream, describe_copy(copy));
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* copy, cudaStream_t stream) {
  if (copy == nullptr || (copy->srcDevice | copy->dstDevice) != 0) {
    return record(copy == nullptr ? cudaErrorInvalidValue : cudaErrorInvalidDevice);
  }
  const cudaMemcpy3DParms plain{
      copy->srcArray, copy->srcPos, copy->srcPtr, copy->dstArray,
      copy->dstPos,   copy->dstPtr, copy->extent, cudaMemcpyDeviceToDevice};
  return cudaMemcpy3DAsync(&plain, stream);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return submit(stream, describe_copy_to_symbol(symbol, from, bytes, offset, kind));
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return submit(stream, describe_copy_from_symbol(to, symbol, bytes, offset, kind));
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy(along_array(to, x, y, bytes), linear(from, bytes), {bytes, 1, 1},
              allowing(kind, cudaMemcpyHostToDevice), stream);
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy(linear(to, bytes), along_array(from, x, y, bytes), {bytes, 1, 1},
              allowing(kind, cudaMemcpyDeviceToHost), stream);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  const cudaExtent size{width, height, 1};
  return copy(in_array(to, {x, y, 0}, size), linear(from, pitch), size,
              allowing(kind, cudaMemcpyHostToDevice), stream);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  const cudaExtent size{width, height, 1};
  return copy(linear(to, pitch), in_array(from, {x, y, 0}, size), size,
              allowing(kind, cudaMemcpyDeviceToHost), stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x, size_t from_y,
                                     size_t width, size_t height, cudaMemcpyKind kind) {
  const cudaExtent size{width, height, 1};
  return copy(in_array(to, {to_x, to_y, 0}, size), in_array(from, {from_x, from_y, 0}, size), size,
              allowing(kind, cudaMemcpyDeviceToDevice), nullptr);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                   size_t from_x, size_t from_y, size_t bytes,
                                   cudaMemcpyKind kind) {
  return copy(along_array(to, to_x, to_y, bytes), along_array(from, from_x, from_y, bytes),
              {bytes, 1, 1}, allowing(kind, cudaMemcpyDeviceToDevice), nullptr);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr memory, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return submit(stream, filling(pitched(memory, {}, extent), extent, value));
}

cudaError_t cudaMemset2DAsync(void* memory, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return submit(stream, filling(linear(memory, pitch), {width, height, 1}, value));
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t stream) {
  return cudaMemset2DAsync(memory, bytes, value, bytes, 1, stream);
}

// The forms without a stream use the default one. Copies then wait for it, and fills do not.

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyAsync(to, from, bytes, kind));
}
cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes) {
  return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes);
}
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return and_wait(cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind));
}
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return and_wait(cudaMemcpy3DAsync(copy));
}
cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* copy) {
  return cudaMemcpy3DPeerAsync(copy);
}
cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind));
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind));
}
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyToArrayAsync(to, x, y, from, bytes, kind));
}
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyFromArrayAsync(to, from, x, y, bytes, kind));
}
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return and_wait(cudaMemcpy2DToArrayAsync(to, x, y, from, pitch, width, height, kind));
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return and_wait(cudaMemcpy2DFromArrayAsync(to, pitch, from, x, y, width, height, kind));
}
cudaError_t cudaMemset(void* memory, int value, size_t bytes) {
  return cudaMemsetAsync(memory, value, bytes);
}
cudaError_t cudaMemset2D(void* memory, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset2DAsync(memory, pitch, value, width, height);
}
cudaError_t cudaMemset3D(cudaPitchedPtr memory, int value, cudaExtent extent) {
  return cudaMemset3DAsync(memory, value, extent);
}
