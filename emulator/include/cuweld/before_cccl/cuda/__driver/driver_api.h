// From release 3.1 on, CCCL reaches streams, events and devices through a header of this name,
// which opens NVIDIA's driver. This one takes its place, and asks the emulator's runtime. It has
// what Thrust, CUB and the common headers of libcu++ call, under the names that they use.
#pragma once
#pragma GCC system_header

#include <cuda.h>
#include <cuda/std/__exception/cuda_error.h>
#include <cuda_runtime_api.h>

using CUdevice = int;
using CUcontext = struct CUctx_st*;
using CUmemoryPool = cudaMemPool_t;

enum CUmemorytype { CU_MEMORYTYPE_HOST = 1, CU_MEMORYTYPE_DEVICE = 2 };
enum CUpointer_attribute {
  CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
  CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
  CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
  CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17
};
enum CUmemAccess_flags { CU_MEM_ACCESS_FLAGS_PROT_READ = 1 };
enum CUmemLocationType { CU_MEM_LOCATION_TYPE_DEVICE = 1, CU_MEM_LOCATION_TYPE_HOST = 2 };
struct CUmemLocation {
  CUmemLocationType type;
  int id;
};

namespace cuda::__driver {
inline namespace _LIBCUDACXX_ABI_NAMESPACE {

inline void require(cudaError_t status, const char* call) {
  if (status != cudaSuccess) throw ::cuda::cuda_error(status, call);
}

// Calls a runtime function whose first parameter takes its result.
template <typename Result, typename... Parameter, typename... Argument>
Result ask(cudaError_t (*function)(Result*, Parameter...), const char* call, Argument... argument) {
  Result result{};
  require(function(&result, argument...), call);
  return result;
}

// There is one device, and it has one context, which is always current.

inline int __deviceGetCount() { return 1; }
inline CUdevice __deviceGet(int ordinal) {
  require(ordinal == 0 ? cudaSuccess : cudaErrorInvalidDevice, "choosing a device");
  return ordinal;
}
inline int __cudevice_to_ordinal(CUdevice device) { return device; }
inline void __deviceGetName(char* name, int size, int ordinal) {
  __builtin_snprintf(name, size, "%s",
                     ask(cudaGetDeviceProperties, "naming a device", ordinal).name);
}
inline bool __deviceCanAccessPeer(CUdevice, CUdevice) { return false; }
inline cudaError_t __deviceCanAccessPeerNoThrow(int& can, CUdevice device, CUdevice peer) {
  return cudaDeviceCanAccessPeer(&can, device, peer);
}
inline CUcontext __primaryCtxRetain(CUdevice) { return reinterpret_cast<CUcontext>(1); }
inline cudaError_t __primaryCtxReleaseNoThrow(CUdevice) { return cudaSuccess; }
inline CUdevice __ctxGetDevice() { return 0; }
inline void __ctxPush(CUcontext) {}
inline CUcontext __ctxPop() { return __primaryCtxRetain(0); }

// Streams and events

inline CUcontext __streamGetCtx(cudaStream_t) { return __primaryCtxRetain(0); }
inline CUdevice __streamGetDevice(cudaStream_t) { return 0; }
inline unsigned long long __streamGetId(cudaStream_t stream) {
  unsigned long long id = 0;
  require(cudaStreamGetId(stream, &id), "asking for a stream's id");
  return id;
}
inline int __streamGetPriority(cudaStream_t stream) {
  int priority = 0;
  require(cudaStreamGetPriority(stream, &priority), "asking for a stream's priority");
  return priority;
}
inline cudaError_t __streamQueryNoThrow(cudaStream_t stream) { return cudaStreamQuery(stream); }
inline void __streamSynchronize(cudaStream_t stream) {
  require(cudaStreamSynchronize(stream), "waiting for a stream");
}
inline void __streamWaitEvent(cudaStream_t stream, cudaEvent_t event) {
  require(cudaStreamWaitEvent(stream, event), "making a stream wait");
}

inline cudaEvent_t __eventCreate(unsigned flags) {
  return ask(cudaEventCreateWithFlags, "creating an event", flags);
}
inline cudaError_t __eventDestroyNoThrow(cudaEvent_t event) { return cudaEventDestroy(event); }
inline cudaError_t __eventQueryNoThrow(cudaEvent_t event) { return cudaEventQuery(event); }
inline void __eventRecord(cudaEvent_t event, cudaStream_t stream) {
  require(cudaEventRecord(event, stream), "recording an event");
}
inline void __eventSynchronize(cudaEvent_t event) {
  require(cudaEventSynchronize(event), "waiting for an event");
}
inline float __eventElapsedTime(cudaEvent_t start, cudaEvent_t end) {
  return ask(cudaEventElapsedTime, "timing two events", start, end);
}

// Pointers. Memory from a pool is reported as plain device memory, so no pool is ever asked about.

template <size_t count>
cudaError_t __pointerGetAttributesNoThrow(CUpointer_attribute (&asked)[count],
                                          void* (&answers)[count], const void* pointer) {
  cudaPointerAttributes found{};
  const cudaError_t status = cudaPointerGetAttributes(&found, pointer);
  const bool is_managed = found.type == cudaMemoryTypeManaged;
  for (size_t i = 0; i < count; ++i) {
    switch (asked[i]) {
      case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *static_cast<int*>(answers[i]) = is_managed ? cudaMemoryTypeDevice : found.type;
        break;
      case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        *static_cast<int*>(answers[i]) = is_managed;
        break;
      case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        *static_cast<int*>(answers[i]) = found.device;
        break;
      case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
        *static_cast<CUmemoryPool*>(answers[i]) = nullptr;
        break;
    }
  }
  return status;
}

template <CUpointer_attribute attribute>
cudaError_t __pointerGetAttributeNoThrow(bool& answer, const void* pointer) {
  static_assert(attribute == CU_POINTER_ATTRIBUTE_IS_MANAGED, "the driver API is not emulated");
  cudaPointerAttributes found{};
  const cudaError_t status = cudaPointerGetAttributes(&found, pointer);
  answer = found.type == cudaMemoryTypeManaged;
  return status;
}

inline cudaError_t __mempoolGetAccessNoThrow(CUmemAccess_flags&, CUmemoryPool, CUmemLocation*) {
  return cudaErrorInvalidValue;
}
inline CUmemAccess_flags __mempoolGetAccess(CUmemoryPool, CUmemLocation*) {
  throw ::cuda::cuda_error(cudaErrorInvalidValue, "asking about a pool");
}

}  // namespace _LIBCUDACXX_ABI_NAMESPACE
}  // namespace cuda::__driver
