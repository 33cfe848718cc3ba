// Flags, attributes and memory pools, and what a reset does to them.
#include "common.cuh"

__device__ int counter = 5;
__constant__ int constant[2] = {1, 2};
__managed__ int managed = 7;
__device__ char zeros[8 << 20];
__device__ const int fixed = 3;

__global__ void report_and_change() {
  printf("variables: %d %d %d %d %d %d\n", counter++, constant[1], managed++, zeros[0]++,
         zeros[5 << 20]++, fixed);
}
__global__ void nothing() {}

void flags() {
  cudaEvent_t event;
  cudaStream_t stream;
  unsigned got = 0;
  char* memory;
  static char plain[8192];
  SHOW(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
  SHOW(cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming));
  SHOW(cudaEventRecordWithFlags(event, 0, 2));
  SHOW(cudaStreamWaitEvent(0, event, 2));
  SHOW(cudaSetDeviceFlags(cudaDeviceSyncMemops));
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  SHOW(cudaSetDeviceFlags(0x100));
  SHOW(cudaInitDevice(0, cudaDeviceScheduleYield, cudaInitDeviceFlagsAreValid));
  OK(cudaGetDeviceFlags(&got));
  printf("scheduling %u\n", got & cudaDeviceScheduleMask);
  SHOW(cudaInitDevice(0, 0, 2));
  SHOW(cudaDeviceSetCacheConfig(static_cast<cudaFuncCache>(9)));
  SHOW(cudaHostRegister(plain, sizeof plain, 0x100));
  SHOW(cudaHostGetFlags(&got, plain));
  OK(cudaHostAlloc(&memory, 64, cudaHostAllocPortable | cudaHostAllocWriteCombined));
  OK(cudaHostGetFlags(&got, memory + 1));
  printf("host flags %u\n", got);
  OK(cudaFreeHost(memory));

  cudaStreamAttrValue value{};
  unsigned long long ids[3];
  int device = -1;
  OK(cudaStreamCreateWithPriority(&stream, 0, -1));
  OK(cudaStreamGetAttribute(stream, cudaStreamAttributePriority, &value));
  printf("priority %d\n", value.priority);
  value.syncPolicy = cudaSyncPolicyYield;
  OK(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
  OK(cudaStreamCopyAttributes(cudaStreamPerThread, stream));
  value = {};
  OK(cudaStreamGetAttribute(cudaStreamPerThread, cudaStreamAttributeSynchronizationPolicy, &value));
  SHOW(cudaStreamSetAttribute(stream, cudaLaunchAttributeCooperative, &value));
  OK(cudaStreamGetId(0, ids));
  OK(cudaStreamGetId(cudaStreamLegacy, ids + 1));
  OK(cudaStreamGetId(stream, ids + 2));
  OK(cudaStreamGetDevice(stream, &device));
  printf("policy %d, ids %d %d, device %d\n", value.syncPolicy, ids[0] == ids[1], ids[0] == ids[2],
         device);

  cudaLaunchAttribute attributes[2] = {};
  cudaLaunchConfig_t launch{1 << 20, 32, 0, stream, attributes, 2};
  attributes[0].id = cudaLaunchAttributeCooperative;
  attributes[0].val.cooperative = 1;
  attributes[1].id = cudaLaunchAttributePriority;
  SHOW(cudaLaunchKernelEx(&launch, nothing));
  launch.gridDim = 2;
  SHOW(cudaLaunchKernelEx(&launch, nothing));
  attributes[0].id = cudaLaunchAttributeLaunchCompletionEvent;
  OK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  attributes[0].val.launchCompletionEvent = {event, 0};
  SHOW(cudaLaunchKernelEx(&launch, nothing));
  attributes[1].id = static_cast<cudaLaunchAttributeID>(31);
  SHOW(cudaLaunchKernelEx(&launch, nothing));
  size_t bytes;
  SHOW(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, nothing, 1, 32));
  printf("one block can have %zu bytes\n", bytes);
  SHOW(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, nothing, 100, 1024));
}

void rarer_calls() {
  char bus[32];
  int device = -1, values[4] = {1, 2, 3, 4}, *memory;
  size_t limit = 0;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  OK(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  OK(cudaDeviceGetByPCIBusId(&device, bus));
  SHOW(cudaDeviceGetByPCIBusId(&device, "0000:ff:1f.0"));
  OK(cudaDeviceGetTexture1DLinearMaxWidth(&limit, &format, 0));
  cudaArray_t first, second;
  OK(cudaMallocArray(&first, &format, 2, 2));
  OK(cudaMallocArray(&second, &format, 2, 2));
  OK(cudaMemcpy2DToArray(first, 0, 0, values, 8, 8, 2, cudaMemcpyHostToDevice));
  OK(cudaMemcpy2DToArray(second, 0, 0, values, 8, 8, 2, cudaMemcpyHostToDevice));
  OK(cudaMemcpyArrayToArray(second, 0, 0, first, 0, 1, 8));
  OK(cudaMalloc(&memory, sizeof values));
  cudaMemcpy3DPeerParms copy{};
  copy.srcArray = second;
  copy.dstPtr = make_cudaPitchedPtr(memory, 8, 2, 2);
  copy.extent = make_cudaExtent(2, 2, 1);
  OK(cudaMemcpy3DPeer(&copy));
  OK(cudaMemcpy(values, memory, sizeof values, cudaMemcpyDeviceToHost));
  printf("wide textures %d, copied %d %d %d %d\n", limit >= 1 << 27, values[0], values[1],
         values[2], values[3]);
  OK(cudaFree(memory));
  OK(cudaFreeArray(first));
  OK(cudaFreeArray(second));
}

int about(const char* memory, size_t bytes, cudaMemRangeAttribute attribute) {
  int value = 99;
  OK(cudaMemRangeGetAttribute(&value, sizeof value, attribute, memory, bytes));
  return value;
}

void managed_ranges() {
  const size_t half = 1 << 20;
  const cudaMemLocation device{cudaMemLocationTypeDevice, 0}, host{cudaMemLocationTypeHost, 0};
  char* memory;
  OK(cudaMallocManaged(&memory, 2 * half));
  const auto show = [&](size_t bytes) {
    printf("range:");
    for (const int attribute : {1, 2, 3, 4, 5, 7}) {
      printf(" %d", about(memory, bytes, static_cast<cudaMemRangeAttribute>(attribute)));
    }
    printf("\n");
  };
  show(half);
  OK(cudaMemAdvise(memory, half, cudaMemAdviseSetReadMostly, device));
  OK(cudaMemAdvise(memory, 2 * half, cudaMemAdviseSetPreferredLocation, host));
  OK(cudaMemAdvise(memory, half, cudaMemAdviseSetAccessedBy, device));
  OK(cudaMemPrefetchAsync(memory, half, device, 0));
  OK(cudaDeviceSynchronize());
  show(half);
  show(2 * half);
  OK(cudaMemAdvise(memory, 2 * half, cudaMemAdviseUnsetReadMostly, device));
  OK(cudaMemAdvise(memory, half, cudaMemAdviseUnsetPreferredLocation, device));
  show(half);
  int value;
  SHOW(cudaMemRangeGetAttribute(&value, 2, cudaMemRangeAttributeReadMostly, memory, half));
  SHOW(cudaMemAdvise(memory, half, static_cast<cudaMemoryAdvise>(7), device));
  SHOW(cudaMemPrefetchAsync(memory, half, device, 1));
  SHOW(cudaStreamAttachMemAsync(0, memory, 0, 7));
  OK(cudaFree(memory));
}

unsigned long long figure(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  unsigned long long value = 0;
  OK(cudaMemPoolGetAttribute(pool, attribute, &value));
  return value;
}

void show(const char* title, cudaMemPool_t pool) {
  OK(cudaStreamSynchronize(0));
  const unsigned long long used = figure(pool, cudaMemPoolAttrUsedMemCurrent);
  const unsigned long long reserved = figure(pool, cudaMemPoolAttrReservedMemCurrent);
  printf("%s: used %llu, at most %llu; reserves some %d, enough %d\n", title, used,
         figure(pool, cudaMemPoolAttrUsedMemHigh), reserved > 0, reserved >= used);
}

void pools() {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.maxSize = 64 << 20;
  cudaMemPool_t pool, usual, current;
  OK(cudaMemPoolCreate(&pool, &properties));
  OK(cudaDeviceGetDefaultMemPool(&usual, 0));
  printf("at first: %llu %llu\n", figure(pool, cudaMemPoolAttrReleaseThreshold),
         figure(pool, cudaMemPoolReuseAllowOpportunistic));
  char *first, *second;
  OK(cudaMallocAsync(&first, 1000, pool, 0));
  OK(cudaDeviceSetMemPool(0, pool));
  OK(cudaMallocAsync(&second, 1 << 20, 0));
  show("two", pool);
  show("the default pool", usual);
  OK(cudaFreeAsync(second, 0));
  OK(cudaFreeAsync(first, 0));
  show("freed", pool);
  unsigned long long value = ~0ULL;
  OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &value));
  SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &value));
  value = 0;
  SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &value));
  SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &value));
  OK(cudaMallocAsync(&first, 4096, 0));
  OK(cudaFreeAsync(first, 0));
  show("kept", pool);
  OK(cudaMemPoolTrimTo(pool, 0));
  show("trimmed", pool);
  SHOW(cudaMallocAsync(&first, 256 << 20, 0));

  cudaMemAccessDesc access{properties.location, cudaMemAccessFlagsProtReadWrite};
  SHOW(cudaMemPoolSetAccess(pool, &access, 1));
  access.flags = cudaMemAccessFlagsProtNone;
  SHOW(cudaMemPoolSetAccess(pool, &access, 1));
  OK(cudaMemPoolGetAccess(&access.flags, pool, &access.location));
  OK(cudaMallocAsync(&first, 4, 0));
  SHOW(cudaMemPoolDestroy(usual));
  OK(cudaMemPoolDestroy(pool));
  OK(cudaDeviceGetMemPool(&current, 0));
  printf("access %d, back to the default pool %d\n", access.flags, current == usual);
  SHOW(cudaFreeAsync(first, 0));
}

void reset() {
  const int changed[2] = {8, 9};
  int* pooled;
  cudaFuncAttributes attributes;
  cudaGetLastError();
  report_and_change<<<1, 1>>>();
  OK(cudaMemcpyToSymbol(constant, changed, sizeof changed));
  report_and_change<<<1, 1>>>();
  OK(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  OK(cudaMallocAsync(&pooled, sizeof(int), 0));
  finish();
  OK(cudaDeviceReset());
  report_and_change<<<1, 1>>>();
  finish();
  OK(cudaFuncGetAttributes(&attributes, nothing));
  printf("dynamic shared memory: %d\n", attributes.maxDynamicSharedSizeBytes);
  SHOW(cudaFree(pooled));
}

int main() {
  flags();
  rarer_calls();
  managed_ranges();
  pools();
  reset();
}
