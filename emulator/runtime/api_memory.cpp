#include "runtime/capture.hpp"
#include "runtime/device.hpp"
#include "runtime/memory.hpp"
#include "runtime/pools.hpp"

using namespace cuweld::emulator;

namespace {

/// `release` frees the memory, and says whether it was of the right kind.
template <typename Release>
cudaError_t release_after_waiting(const void* pointer, Release release) {
  return outside_capture([&] {
    if constexpr (checker::is_on) {
      checker::host_waits_for_all();
    }
    if (pointer == nullptr) {
      return cudaSuccess;
    }
    const cudaError_t fault = wait_for_device();
    return fault != cudaSuccess ? fault : valid_if(release());
  });
}

}  // namespace

cudaError_t cuweld::emulator::allocate(void** result, size_t bytes, MemoryKind kind,
                                       unsigned flags) {
  const auto body = [&] {
    if (result == nullptr) {
      return cudaErrorInvalidValue;
    }
    void* const start = memory().allocate(bytes, kind, flags);
    give(result, start);
    return valid_if(start != nullptr || bytes == 0, cudaErrorMemoryAllocation);
  };
  return cuweld_on_device ? record(body()) : outside_capture(body);
}

// In device code, these two are malloc and free.
cudaError_t cudaMalloc(void** memory, size_t bytes) {
  return allocate(memory, bytes, cuweld_on_device ? MemoryKind::device_heap : MemoryKind::device);
}

cudaError_t cudaFree(void* memory) {
  Memory& all = cuweld::emulator::memory();
  if (cuweld_on_device) {
    return record(valid_if(memory == nullptr || all.release(memory, {MemoryKind::device_heap})));
  }
  return release_after_waiting(memory, [&] {
    return free_device_memory(memory) || all.release(memory, {MemoryKind::managed});
  });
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

cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return allocate(flags < 2 * cudaHostAllocWriteCombined ? memory : nullptr, bytes,
                  MemoryKind::pinned, flags);
}

cudaError_t cudaMallocHost(void** memory, size_t bytes) { return cudaHostAlloc(memory, bytes, 0); }
cudaError_t cudaFreeHost(void* memory) {
  return release_after_waiting(
      memory, [&] { return cuweld::emulator::memory().release(memory, {MemoryKind::pinned}); });
}

cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned flags) {
  return outside_capture([&] {
    const std::optional<Allocation> found = cuweld::emulator::memory().find(memory);
    if (memory == nullptr || bytes == 0 || flags >= 2 * cudaHostRegisterReadOnly ||
        (found && found->kind != MemoryKind::registered)) {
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

cudaError_t cudaHostGetFlags(unsigned* flags, void* on_host) {
  return with_context([&] {
    const std::optional<Allocation> found = memory().find(on_host);
    // With unified addresses, all pinned memory is mapped.
    return found && found->is_on_host() ? give(flags, found->flags | cudaHostAllocMapped)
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
