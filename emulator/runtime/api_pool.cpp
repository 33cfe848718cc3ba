// Memory pools. The emulator's allocator is quick, so a pool is only a handle and keeps nothing.

#include "runtime/handles.hpp"
#include "runtime/streams.hpp"

using namespace cuweld::emulator;

struct CUmemPoolHandle_st {};

namespace {

using Pools = Handles<CUmemPoolHandle_st>;

CUmemPoolHandle_st default_pool;

bool is_pool(cudaMemPool_t pool) { return pool == &default_pool || Pools::is_valid(pool); }

}  // namespace

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int ordinal) {
  return record(ordinal == 0 ? give(pool, &default_pool) : cudaErrorInvalidDevice);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  const bool is_on_device =
      properties != nullptr && properties->allocType == cudaMemAllocationTypePinned &&
      properties->location.type == cudaMemLocationTypeDevice && properties->location.id == 0;
  if (pool == nullptr || !is_on_device) {
    return record(cudaErrorInvalidValue);
  }
  *pool = Pools::create({});
  return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return record(valid_if(Pools::destroy(pool)));
}

cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return is_pool(pool) ? cudaMallocAsync(memory, bytes, stream) : record(cudaErrorInvalidValue);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr /*attribute*/,
                                    void* value) {
  return record(valid_if(is_pool(pool) && value != nullptr));
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*kept_bytes*/) {
  return record(valid_if(is_pool(pool)));
}
