#pragma once

#include "driver_types.h"

// Memory that is allocated and freed in the order of a stream.
namespace cuweld::emulator {

/// Whether they ask for ordinary memory of the device, which is all that pools have here.
bool is_for_device(const cudaMemPoolProps& properties);

cudaError_t allocate_from_pool(cudaMemPool_t pool, void** result, size_t bytes);

/// Frees what came from cudaMalloc, from a pool or from a graph. False for any other address.
bool free_device_memory(void* address);

}  // namespace cuweld::emulator
