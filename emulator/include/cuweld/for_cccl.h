// What Thrust, CUB and libcu++ expect of nvcc, and the settings that they run under here.
#pragma once

// Its ranges for the profiler would bring NVTX into every file.
#define CCCL_DISABLE_NVTX
// With -rdc, an algorithm that device code calls runs in that thread, as it does without.
#define CCCL_DISABLE_CDP
#define CUB_DISABLE_CDP

// A lambda here is an ordinary one, with none of the limits that these traits warn of.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

// A hint to the cache, which cuda::annotated_ptr gives.
inline void* __nv_associate_access_property(const void* pointer, unsigned long long) {
  return const_cast<void*>(pointer);
}

// CUB 1 calls this where the device waits for its own launches, which CUDA 12 removed.
#define __cudaDeviceSynchronizeDeprecationAvoidance() cudaErrorNotSupported
