/* The CUDA runtime's C interface, as far as the cuweld emulator has it. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#include "driver_types.h"

#define CUDART_VERSION 13000

#ifdef __cplusplus
extern "C" {
#endif

/* Errors: runtime/errors.cpp */
cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char* cudaGetErrorName(cudaError_t error);
const char* cudaGetErrorString(cudaError_t error);

/* The device: runtime/api_device.cpp */
cudaError_t cudaDriverGetVersion(int* version);
cudaError_t cudaRuntimeGetVersion(int* version);
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDevice(int* ordinal);
cudaError_t cudaSetDevice(int ordinal);
cudaError_t cudaInitDevice(int ordinal, unsigned int device_flags, unsigned int flags);
cudaError_t cudaSetValidDevices(int* ordinals, int count);
cudaError_t cudaChooseDevice(int* ordinal, const struct cudaDeviceProp* wanted);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp* properties, int ordinal);
cudaError_t cudaDeviceGetAttribute(int* value, enum cudaDeviceAttr attribute, int ordinal);
cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int ordinal);
cudaError_t cudaDeviceGetByPCIBusId(int* ordinal, const char* text);
cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* width,
                                                 const struct cudaChannelFormatDesc* format,
                                                 int ordinal);
cudaError_t cudaSetDeviceFlags(unsigned int flags);
cudaError_t cudaGetDeviceFlags(unsigned int* flags);
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaDeviceGetLimit(size_t* value, enum cudaLimit limit);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference);
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache* preference);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks);
cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig* banks);
cudaError_t cudaCtxResetPersistingL2Cache(void);
cudaError_t cudaDeviceCanAccessPeer(int* can, int ordinal, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned int flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaDeviceGetP2PAttribute(int* value, enum cudaDeviceP2PAttr attribute, int from,
                                      int to);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
CUWELD_REMOVED cudaError_t cudaThreadSynchronize(void);
CUWELD_REMOVED cudaError_t cudaThreadExit(void);
CUWELD_REMOVED cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
CUWELD_REMOVED cudaError_t cudaThreadGetLimit(size_t* value, enum cudaLimit limit);
CUWELD_REMOVED cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache preference);
CUWELD_REMOVED cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache* preference);
cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult* result CUWELD_DEFAULT(0));
cudaError_t cudaGetDriverEntryPointByVersion(
    const char* name, void** function, unsigned int version, unsigned long long flags,
    enum cudaDriverEntryPointQueryResult* result CUWELD_DEFAULT(0));
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

/* Allocation: runtime/api_memory.cpp */
cudaError_t cudaMalloc(void** memory, size_t bytes);
cudaError_t cudaMallocPitch(void** memory, size_t* pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr* memory, struct cudaExtent extent);
cudaError_t cudaFree(void* memory);
cudaError_t cudaMallocHost(void** memory, size_t bytes);
cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned int flags);
cudaError_t cudaFreeHost(void* memory);
cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned int flags);
cudaError_t cudaHostUnregister(void* memory);
cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned int flags);
cudaError_t cudaHostGetFlags(unsigned int* flags, void* on_host);
cudaError_t cudaMemGetInfo(size_t* available, size_t* total);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes* attributes, const void* pointer);
cudaError_t cudaGetSymbolAddress(void** address, const void* symbol);
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol);

/* Managed memory: runtime/api_managed.cpp */
cudaError_t cudaMallocManaged(void** memory, size_t bytes,
                              unsigned int flags CUWELD_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, struct cudaMemLocation location,
                                 unsigned int flags, cudaStream_t stream CUWELD_DEFAULT(0));
cudaError_t cudaMemAdvise(const void* memory, size_t bytes, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* memory,
                                     size_t bytes CUWELD_DEFAULT(0),
                                     unsigned int flags CUWELD_DEFAULT(cudaMemAttachSingle));
cudaError_t cudaMemRangeGetAttribute(void* data, size_t data_bytes,
                                     enum cudaMemRangeAttribute attribute, const void* memory,
                                     size_t bytes);
cudaError_t cudaMemRangeGetAttributes(void** data, size_t* data_bytes,
                                      enum cudaMemRangeAttribute* attributes, size_t count,
                                      const void* memory, size_t bytes);

/* Memory pools: runtime/pools.cpp */
cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream);
cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream);
cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int ordinal);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int ordinal);
cudaError_t cudaDeviceSetMemPool(int ordinal, cudaMemPool_t pool);
cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t* pool, struct cudaMemLocation* location,
                                     enum cudaMemAllocationType type);
cudaError_t cudaMemGetMemPool(cudaMemPool_t* pool, struct cudaMemLocation* location,
                              enum cudaMemAllocationType type);
cudaError_t cudaMemSetMemPool(struct cudaMemLocation* location, enum cudaMemAllocationType type,
                              cudaMemPool_t pool);
cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const struct cudaMemPoolProps* properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void* value);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void* value);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t kept_bytes);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc* list,
                                 size_t count);
cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags* flags, cudaMemPool_t pool,
                                 struct cudaMemLocation* location);

/* Copying and filling: runtime/api_copy.cpp. Each also has a form that ends in Async and takes a
 * stream. */
#define CUWELD_WITH_ASYNC(name, ...) \
  cudaError_t name(__VA_ARGS__);     \
  cudaError_t name##Async(__VA_ARGS__, cudaStream_t stream CUWELD_DEFAULT(0))
CUWELD_WITH_ASYNC(cudaMemcpy, void* to, const void* from, size_t bytes, enum cudaMemcpyKind kind);
CUWELD_WITH_ASYNC(cudaMemcpyPeer, void* to, int to_device, const void* from, int from_device,
                  size_t bytes);
CUWELD_WITH_ASYNC(cudaMemcpy2D, void* to, size_t to_pitch, const void* from, size_t from_pitch,
                  size_t width, size_t height, enum cudaMemcpyKind kind);
CUWELD_WITH_ASYNC(cudaMemcpy3D, const struct cudaMemcpy3DParms* copy);
CUWELD_WITH_ASYNC(cudaMemcpy3DPeer, const struct cudaMemcpy3DPeerParms* copy);
CUWELD_WITH_ASYNC(cudaMemcpyToSymbol, const void* symbol, const void* from, size_t bytes,
                  size_t offset CUWELD_DEFAULT(0),
                  enum cudaMemcpyKind kind CUWELD_DEFAULT(cudaMemcpyHostToDevice));
CUWELD_WITH_ASYNC(cudaMemcpyFromSymbol, void* to, const void* symbol, size_t bytes,
                  size_t offset CUWELD_DEFAULT(0),
                  enum cudaMemcpyKind kind CUWELD_DEFAULT(cudaMemcpyDeviceToHost));
CUWELD_WITH_ASYNC(cudaMemcpyToArray, cudaArray_t to, size_t x, size_t y, const void* from,
                  size_t bytes, enum cudaMemcpyKind kind);
CUWELD_WITH_ASYNC(cudaMemcpyFromArray, void* to, cudaArray_const_t from, size_t x, size_t y,
                  size_t bytes, enum cudaMemcpyKind kind);
CUWELD_WITH_ASYNC(cudaMemcpy2DToArray, cudaArray_t to, size_t x, size_t y, const void* from,
                  size_t pitch, size_t width, size_t height, enum cudaMemcpyKind kind);
CUWELD_WITH_ASYNC(cudaMemcpy2DFromArray, void* to, size_t pitch, cudaArray_const_t from, size_t x,
                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind);
CUWELD_WITH_ASYNC(cudaMemset, void* memory, int value, size_t bytes);
CUWELD_WITH_ASYNC(cudaMemset2D, void* memory, size_t pitch, int value, size_t width, size_t height);
CUWELD_WITH_ASYNC(cudaMemset3D, struct cudaPitchedPtr memory, int value, struct cudaExtent extent);
cudaError_t cudaMemcpyArrayToArray(
    cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t from_x, size_t from_y,
    size_t bytes, enum cudaMemcpyKind kind CUWELD_DEFAULT(cudaMemcpyDeviceToDevice));
cudaError_t cudaMemcpy2DArrayToArray(
    cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t from_x, size_t from_y,
    size_t width, size_t height, enum cudaMemcpyKind kind CUWELD_DEFAULT(cudaMemcpyDeviceToDevice));

/* Streams and events: runtime/api_stream.cpp */
cudaError_t cudaStreamCreate(cudaStream_t* stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned int flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned int flags, int priority);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned int* flags);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id);
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* ordinal);
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest);
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value);
cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue* value);
cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                unsigned int flags CUWELD_DEFAULT(0));
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned int flags);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data);
cudaError_t cudaEventCreate(cudaEvent_t* event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned int flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream CUWELD_DEFAULT(0));
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream CUWELD_DEFAULT(0),
                                     unsigned int flags CUWELD_DEFAULT(0));
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end);

/* Kernels: runtime/api_launch.cpp */
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel,
                                void** arguments);
cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream);
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes* attributes, const void* kernel);
cudaError_t cudaFuncSetAttribute(const void* kernel, enum cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(const void* kernel, enum cudaFuncCache preference);
cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, enum cudaSharedMemConfig banks);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, size_t shared_bytes);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned int flags);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* kernel, int blocks,
                                                      int threads);

/* Arrays, textures and surfaces: runtime/api_texture.cpp */
struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind);
cudaError_t cudaMallocArray(cudaArray_t* array, const struct cudaChannelFormatDesc* format,
                            size_t width, size_t height CUWELD_DEFAULT(0),
                            unsigned int flags CUWELD_DEFAULT(0));
cudaError_t cudaMalloc3DArray(cudaArray_t* array, const struct cudaChannelFormatDesc* format,
                              struct cudaExtent extent, unsigned int flags CUWELD_DEFAULT(0));
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc* format, struct cudaExtent* extent,
                             unsigned int* flags, cudaArray_t array);
cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc* format, cudaArray_const_t array);
cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture,
                                    const struct cudaResourceDesc* resource,
                                    const struct cudaTextureDesc* sampling,
                                    const struct cudaResourceViewDesc* view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc* resource,
                                             cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc* sampling,
                                            cudaTextureObject_t texture);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const struct cudaResourceDesc* resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface);
cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc* resource,
                                             cudaSurfaceObject_t surface);

#include "cuweld/graph_api.h"

#ifdef __cplusplus
}
#endif

#endif
