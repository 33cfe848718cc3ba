// Stand-ins for the fields, parameters and warp functions that CUDA removed.

//: cuweld_device_attribute
#include <cuda_runtime_api.h>

/* A value that cudaDeviceProp no longer has. It asks the GPU that these properties came from, which
   it knows by its place on the bus, and gives 0 if there is no such GPU. */
static inline int cuweld_device_attribute(struct cudaDeviceProp properties,
                                          enum cudaDeviceAttr attribute) {
  int count = 0, device = 0, value = 0;
  cudaGetDeviceCount(&count);
  for (device = 0; device < count; ++device) {
    int domain = 0, bus = 0, slot = 0;
    cudaDeviceGetAttribute(&domain, cudaDevAttrPciDomainId, device);
    cudaDeviceGetAttribute(&bus, cudaDevAttrPciBusId, device);
    cudaDeviceGetAttribute(&slot, cudaDevAttrPciDeviceId, device);
    if (domain == properties.pciDomainID && bus == properties.pciBusID &&
        slot == properties.pciDeviceID) {
      cudaDeviceGetAttribute(&value, attribute, device);
      break;
    }
  }
  return value;
}

//: cuweld_memory_type
#include <cuda_runtime_api.h>

/* The field memoryType counted managed memory as the device's. */
static inline enum cudaMemoryType cuweld_memory_type(struct cudaPointerAttributes attributes) {
  return attributes.type == cudaMemoryTypeManaged ? cudaMemoryTypeDevice : attributes.type;
}

//: cuweld_cudaDevicePropDontCare
#define cuweld_cudaDevicePropDontCare {0}

//: cuweld_cudaSetDoubleForDevice cuweld_cudaSetDoubleForHost
#include <cuda_runtime_api.h>

/* These converted a number for GPUs that had no double, and on all others did nothing. */
static inline cudaError_t cuweld_cudaSetDoubleForDevice(double* number) {
  (void)number;
  return cudaSuccess;
}
#define cuweld_cudaSetDoubleForHost cuweld_cudaSetDoubleForDevice

//: cuweld_location
#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
static inline struct cudaMemLocation cuweld_location(int device) {
  struct cudaMemLocation location;
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = device == cudaCpuDeviceId ? 0 : device;
  return location;
}
#endif

//: cuweld_prefetch
#if CUDART_VERSION >= 13000
#ifdef __cplusplus
static inline cudaError_t cuweld_prefetch(const void*, size_t, int, cudaStream_t = 0);
#endif
static inline cudaError_t cuweld_prefetch(const void* memory, size_t bytes, int device,
                                          cudaStream_t stream) {
  return cudaMemPrefetchAsync(memory, bytes, cuweld_location(device), 0, stream);
}
#else
#define cuweld_prefetch cudaMemPrefetchAsync
#endif

//: cuweld_advise
#if CUDART_VERSION >= 13000
static inline cudaError_t cuweld_advise(const void* memory, size_t bytes,
                                        enum cudaMemoryAdvise advice, int device) {
  const struct cudaMemLocation location = cuweld_location(device);
  return cudaMemAdvise(memory, bytes, advice, location);
}
#else
#define cuweld_advise cudaMemAdvise
#endif

//: cuweld_driver_location
#include <cuda.h>

#if CUDA_VERSION >= 13000
static inline CUmemLocation cuweld_driver_location(CUdevice device) {
  CUmemLocation location;
  location.type = device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE;
  location.id = device == CU_DEVICE_CPU ? 0 : device;
  return location;
}
#endif

//: cuweld_driver_prefetch
#if CUDA_VERSION >= 13000
#define cuweld_driver_prefetch(memory, bytes, device, stream) \
  cuMemPrefetchAsync(memory, bytes, cuweld_driver_location(device), 0, stream)
#else
#define cuweld_driver_prefetch cuMemPrefetchAsync
#endif

//: cuweld_driver_advise
#if CUDA_VERSION >= 13000
#define cuweld_driver_advise(memory, bytes, advice, device) \
  cuMemAdvise(memory, bytes, advice, cuweld_driver_location(device))
#else
#define cuweld_driver_advise cuMemAdvise
#endif

//: cuweld_create_context
#include <cuda.h>

#if CUDA_VERSION >= 13000
#define cuweld_create_context(context, flags, device) cuCtxCreate(context, NULL, flags, device)
#else
#define cuweld_create_context cuCtxCreate
#endif

//: cuweld_graph_add_dependencies
#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
#define cuweld_graph_add_dependencies(graph, from, to, count) \
  cudaGraphAddDependencies(graph, from, to, NULL, count)
#else
#define cuweld_graph_add_dependencies cudaGraphAddDependencies
#endif

//: cuweld_graph_remove_dependencies
#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
#define cuweld_graph_remove_dependencies(graph, from, to, count) \
  cudaGraphRemoveDependencies(graph, from, to, NULL, count)
#else
#define cuweld_graph_remove_dependencies cudaGraphRemoveDependencies
#endif

//: cuweld_graph_get_edges
#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
#define cuweld_graph_get_edges(graph, from, to, count) \
  cudaGraphGetEdges(graph, from, to, NULL, count)
#else
#define cuweld_graph_get_edges cudaGraphGetEdges
#endif

//: cuweld_graph_get_dependencies
#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
#define cuweld_graph_get_dependencies(node, nodes, count) \
  cudaGraphNodeGetDependencies(node, nodes, NULL, count)
#else
#define cuweld_graph_get_dependencies cudaGraphNodeGetDependencies
#endif

//: cuweld_graph_get_dependent_nodes
#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
#define cuweld_graph_get_dependent_nodes(node, nodes, count) \
  cudaGraphNodeGetDependentNodes(node, nodes, NULL, count)
#else
#define cuweld_graph_get_dependent_nodes cudaGraphNodeGetDependentNodes
#endif

//: cuweld_graph_add_node
#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
#define cuweld_graph_add_node(node, graph, dependencies, count, parameters) \
  cudaGraphAddNode(node, graph, dependencies, NULL, count, parameters)
#else
#define cuweld_graph_add_node cudaGraphAddNode
#endif

//: cuweld_graph_instantiate
#include <cuda_runtime_api.h>

/* CUDA no longer names the node that failed, and writes no log. */
#if CUDART_VERSION >= 12000
#define cuweld_graph_instantiate(executable, graph, failed_node, log, log_size) \
  cudaGraphInstantiate(executable, graph, 0)
#else
#define cuweld_graph_instantiate cudaGraphInstantiate
#endif

//: cuweld_shfl
#ifdef __CUDACC__
extern "C++" template <class Value>
__device__ __forceinline__ Value cuweld_shfl(Value value, int lane, int width = 32) {
  return __shfl_sync(__activemask(), value, lane, width);
}
#endif

//: cuweld_shfl_up
#ifdef __CUDACC__
extern "C++" template <class Value>
__device__ __forceinline__ Value cuweld_shfl_up(Value value, unsigned delta, int width = 32) {
  return __shfl_up_sync(__activemask(), value, delta, width);
}
#endif

//: cuweld_shfl_down
#ifdef __CUDACC__
extern "C++" template <class Value>
__device__ __forceinline__ Value cuweld_shfl_down(Value value, unsigned delta, int width = 32) {
  return __shfl_down_sync(__activemask(), value, delta, width);
}
#endif

//: cuweld_shfl_xor
#ifdef __CUDACC__
extern "C++" template <class Value>
__device__ __forceinline__ Value cuweld_shfl_xor(Value value, int bits, int width = 32) {
  return __shfl_xor_sync(__activemask(), value, bits, width);
}
#endif

//: cuweld_ballot
#ifdef __CUDACC__
static __device__ __forceinline__ unsigned cuweld_ballot(int vote) {
  return __ballot_sync(__activemask(), vote);
}
#endif

//: cuweld_any
#ifdef __CUDACC__
static __device__ __forceinline__ int cuweld_any(int vote) {
  return __any_sync(__activemask(), vote);
}
#endif

//: cuweld_all
#ifdef __CUDACC__
static __device__ __forceinline__ int cuweld_all(int vote) {
  return __all_sync(__activemask(), vote);
}
#endif
