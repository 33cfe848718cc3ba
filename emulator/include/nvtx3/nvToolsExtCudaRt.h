/* NVTX's names for the runtime's devices, streams and events. Part of the cuweld emulator. */
#ifndef NVTOOLSEXT_CUDART_V3
#define NVTOOLSEXT_CUDART_V3

#include "../cuda.h"
#include "../driver_types.h"
#include "nvToolsExt.h"

#define NVTX_RESOURCE_CLASS_CUDART 5

typedef enum nvtxResourceCUDARTType_t {
  NVTX_RESOURCE_TYPE_CUDART_DEVICE = NVTX_RESOURCE_MAKE_TYPE(CUDART, 0),
  NVTX_RESOURCE_TYPE_CUDART_STREAM,
  NVTX_RESOURCE_TYPE_CUDART_EVENT
} nvtxResourceCUDARTType_t;

#define CUWELD_WITH_TEXT(ending, text)                                                      \
  CUWELD_NVTX void nvtxNameCudaDevice##ending(CUWELD_UNUSED(int, device), text) {}          \
  CUWELD_NVTX void nvtxNameCudaStream##ending(CUWELD_UNUSED(cudaStream_t, stream), text) {} \
  CUWELD_NVTX void nvtxNameCudaEvent##ending(CUWELD_UNUSED(cudaEvent_t, event), text) {}
CUWELD_WITH_TEXT(A, CUWELD_UNUSED(const char*, text))
CUWELD_WITH_TEXT(W, CUWELD_UNUSED(const wchar_t*, text))
#undef CUWELD_WITH_TEXT

#define nvtxNameCudaDevice CUWELD_NVTX_ENDING(nvtxNameCudaDevice)
#define nvtxNameCudaStream CUWELD_NVTX_ENDING(nvtxNameCudaStream)
#define nvtxNameCudaEvent CUWELD_NVTX_ENDING(nvtxNameCudaEvent)

#endif
