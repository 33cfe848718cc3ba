#include "runtime/checker.hpp"
#include "runtime/device.hpp"
#include "runtime/memory.hpp"
#include "runtime/streams.hpp"

using namespace cuweld::emulator;

namespace {

cudaError_t allocate(void** result, size_t bytes, MemoryKind kind) {
  return with_context([&] {
    if (result == nullptr) {
      return cudaErrorInvalidValue;
    }
    *result = memory().allocate(bytes, kind);
    return valid_if(*result != nullptr || bytes == 0, cudaErrorMemoryAllocation);
  });
}

cudaError_t release(void* pointer, std::initializer_list<MemoryKind> kinds) {
  return valid_if(pointer == nullptr || memory().release(pointer, kinds));
}

cudaError_t release_after_waiting(void* pointer, std::initializer_list<MemoryKind> kinds) {
  if constexpr (checker::is_on) {
    checker::host_waits_for_all();
  }
  const cudaError_t fault = pointer != nullptr ? wait_for_device() : sticky_error();
  return record(fault != cudaSuccess ? fault : release(pointer, kinds));
}

cudaError_t require_managed(const void* pointer, size_t bytes) {
  const std::optional<Allocation> found = memory().find(pointer);
  return valid_if(found && found->is_managed() && bytes <= found->bytes_from(pointer));
}

cudaError_t require_place(const void* pointer, size_t bytes, cudaMemLocation location) {
  return location.type == cudaMemLocationTypeDevice && location.id != 0
             ? cudaErrorInvalidDevice
             : require_managed(pointer, bytes);
}

}  // namespace

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  return allocate(memory, bytes, MemoryKind::device);
}

cudaError_t cudaMallocPitch(void** memory, size_t* pitch, size_t width, size_t height) {
  size_t bytes = 0;
  if (pitch == nullptr || width > SIZE_MAX / 2 ||
      __builtin_mul_overflow(Arena::rounded(width), height, &bytes)) {
    return record(pitch == nullptr ? cudaErrorInvalidValue : cudaErrorMemoryAllocation);
  }
  *pitch = bytes == 0 ? 0 : Arena::rounded(width);
  const cudaError_t status = cudaMalloc(memory, bytes);
  if constexpr (checker::is_on) {
    checker::pitched(status == cudaSuccess ? *memory : nullptr, width, *pitch);
  }
  return status;
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent) {
  size_t rows = 0;
  if (memory == nullptr || __builtin_mul_overflow(extent.height, extent.depth, &rows)) {
    return record(cudaErrorInvalidValue);
  }
  *memory = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&memory->ptr, &memory->pitch, extent.width, rows);
}

cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned flags) {
  return allocate(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ? memory : nullptr,
                  bytes, MemoryKind::managed);
}

cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream) {
  return in_stream(stream, [&] { return cudaMalloc(memory, bytes); });
}

cudaError_t cudaFree(void* memory) {
  return release_after_waiting(memory, {MemoryKind::device, MemoryKind::managed});
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  return in_stream(stream, [&] { return release(memory, {MemoryKind::device}); });
}

cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return allocate(flags < 2 * cudaHostAllocWriteCombined ? memory : nullptr, bytes,
                  MemoryKind::pinned);
}

cudaError_t cudaMallocHost(void** memory, size_t bytes) { return cudaHostAlloc(memory, bytes, 0); }
cudaError_t cudaFreeHost(void* memory) {
  return release_after_waiting(memory, {MemoryKind::pinned});
}

cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned /*flags*/) {
  return with_context([&] {
    const std::optional<Allocation> found = cuweld::emulator::memory().find(memory);
    if (memory == nullptr || bytes == 0 || (found && found->kind != MemoryKind::registered)) {
      return cudaErrorInvalidValue;
    }
    return valid_if(
        cuweld::emulator::memory().add({static_cast<char*>(memory), bytes, MemoryKind::registered}),
        cudaErrorHostMemoryAlreadyRegistered);
  });
}

cudaError_t cudaHostUnregister(void* memory) {
  if constexpr (checker::is_on) {
    checker::host_waits_for_all();
  }
  return with_context([&] {
    return valid_if(cuweld::emulator::memory().release(memory, {MemoryKind::registered}),
                    cudaErrorHostMemoryNotRegistered);
  });
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  return with_context([&] {
    const std::optional<Allocation> found = memory().find(on_host);
    return found && found->is_on_host() && flags == 0 ? give(on_device, on_host)
                                                      : cudaErrorInvalidValue;
  });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return with_context([&] {
    give(available, memory().free_device_bytes());
    give(total, properties().totalGlobalMem);
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  void* const address = const_cast<void*>(pointer);
  cudaPointerAttributes answer{
      cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address, {}};
  if (const std::optional<Allocation> found = memory().find(pointer)) {
    answer = {
        found->is_managed() ? cudaMemoryTypeManaged : cudaMemoryTypeHost, 0, address, address, {}};
    if (found->kind < MemoryKind::managed) {
      answer.type = cudaMemoryTypeDevice;
      answer.hostPointer = nullptr;
    }
  }
  return record(give(attributes, answer));
}

cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, cudaMemLocation location,
                                 unsigned /*flags*/, cudaStream_t stream) {
  return in_stream(stream, [&] { return require_place(memory, bytes, location); });
}

cudaError_t cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise /*advice*/,
                          cudaMemLocation location) {
  return with_context([&] { return require_place(memory, bytes, location); });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* memory, size_t bytes,
                                     unsigned /*flags*/) {
  return in_stream(stream, [&] { return require_managed(memory, bytes); });
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return with_context([&] {
    const std::optional<Allocation> found = memory().find_symbol(symbol, 0);
    return found ? give(address, found->start) : cudaErrorInvalidSymbol;
  });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return with_context([&] {
    const std::optional<Allocation> found = memory().find_symbol(symbol, 0);
    return found && found->bytes > 0 ? give(bytes, found->bytes) : cudaErrorInvalidSymbol;
  });
}
