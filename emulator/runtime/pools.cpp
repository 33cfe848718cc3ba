// The emulator's allocator is quick, so a pool holds no memory of its own. It keeps the figures
// that one would have.
#include "runtime/pools.hpp"

#include "runtime/capture.hpp"
#include "runtime/graph_memory.hpp"
#include "runtime/memory.hpp"

using namespace cuweld::emulator;

struct CUmemPoolHandle_st {
  /// A GPU's pools grow and shrink by this much.
  static constexpr std::uint64_t chunk = std::uint64_t{32} << 20;
  static std::uint64_t in_chunks(std::uint64_t bytes) { return bytes + -bytes % chunk; }

  void trim_to(std::uint64_t kept_bytes) {
    if (reserved > kept_bytes) {
      reserved = in_chunks(std::max(used, kept_bytes));
    }
  }

  /// A pool shrinks whenever the host waits for the device, and catches up on that here.
  void catch_up() {
    if (std::exchange(waits_seen, count_of_waits()) != count_of_waits()) {
      trim_to(release_threshold);
    }
  }

  /// 0 for no limit.
  std::uint64_t most_bytes = 0;
  std::uint64_t release_threshold = 0;
  /// By their attributes, from cudaMemPoolReuseFollowEventDependencies on.
  std::array<int, 3> reuse_policies = {1, 1, 1};
  std::uint64_t used = 0;
  std::uint64_t used_at_most = 0;
  std::uint64_t reserved = 0;
  std::uint64_t reserved_at_most = 0;
  std::uint64_t waits_seen = 0;
};

namespace cuweld::emulator {
namespace {

using Pool = CUmemPoolHandle_st;

struct Pools {
  /// It guards the figures of every pool too.
  std::mutex mutex;
  Pool* const usual = Handles<Pool>::create();
  std::atomic<Pool*> current = usual;
  /// A pool that has been destroyed lasts until its memory is freed.
  std::map<const void*, std::pair<std::shared_ptr<Pool>, std::size_t>> allocations;
};

Pools& pools() { return process_wide<Pools>(); }

template <typename Body>
cudaError_t with_pool(cudaMemPool_t handle, Body body) {
  return with_context([&] {
    const std::shared_ptr<Pool> pool = Handles<Pool>::share(handle);
    if (pool == nullptr) {
      return cudaErrorInvalidValue;
    }
    const std::scoped_lock lock(pools().mutex);
    pool->catch_up();
    return body(*pool);
  });
}

bool is_the_device(cudaMemLocation location) {
  return location.type == cudaMemLocationTypeDevice && location.id == 0;
}

bool is_reuse_policy(cudaMemPoolAttr attribute) {
  return attribute >= cudaMemPoolReuseFollowEventDependencies &&
         attribute <= cudaMemPoolReuseAllowInternalDependencies;
}

/// Null if the attribute is not a number of bytes.
std::uint64_t* figure_of(Pool& pool, cudaMemPoolAttr attribute) {
  switch (attribute) {
    case cudaMemPoolAttrReleaseThreshold:
      return &pool.release_threshold;
    case cudaMemPoolAttrReservedMemCurrent:
      return &pool.reserved;
    case cudaMemPoolAttrReservedMemHigh:
      return &pool.reserved_at_most;
    case cudaMemPoolAttrUsedMemCurrent:
      return &pool.used;
    case cudaMemPoolAttrUsedMemHigh:
      return &pool.used_at_most;
    default:
      return nullptr;
  }
}

/// The calls that name a place can only name the device.
template <typename Body>
cudaError_t about_place(const cudaMemLocation* location, cudaMemAllocationType type, Body body) {
  if (location == nullptr) {
    return record(cudaErrorInvalidValue);
  }
  if (location->type != cudaMemLocationTypeDevice || type != cudaMemAllocationTypePinned) {
    return record(cudaErrorNotSupported);
  }
  return body(location->id);
}

}  // namespace

bool is_for_device(const cudaMemPoolProps& properties) {
  return properties.allocType == cudaMemAllocationTypePinned && is_the_device(properties.location);
}

cudaError_t allocate_from_pool(cudaMemPool_t pool, void** result, size_t bytes) {
  return with_pool(pool, [&](Pool& found) {
    const std::uint64_t room = Pool::in_chunks(found.most_bytes) - found.used;
    const bool has_room = found.most_bytes == 0 || bytes <= room;
    *result = has_room ? memory().allocate(bytes, MemoryKind::pooled) : nullptr;
    if (*result == nullptr) {
      return cudaErrorMemoryAllocation;
    }
    pools().allocations[*result] = {Handles<Pool>::share(pool), bytes};
    found.used += bytes;
    found.reserved = std::max(found.reserved, Pool::in_chunks(found.used));
    found.used_at_most = std::max(found.used_at_most, found.used);
    found.reserved_at_most = std::max(found.reserved_at_most, found.reserved);
    return cudaSuccess;
  });
}

bool free_device_memory(void* address) {
  if (const std::shared_ptr<GraphMemory> of_graph = find_graph_memory(address)) {
    return of_graph->free();
  }
  {
    const std::scoped_lock lock(pools().mutex);
    if (const auto entry = pools().allocations.extract(address)) {
      const auto& [pool, bytes] = entry.mapped();
      pool->catch_up();
      pool->used -= bytes;
    }
  }
  return memory().release(address, {MemoryKind::device, MemoryKind::pooled});
}

}  // namespace cuweld::emulator

cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return with_stream(stream, [&](const CUstream_st& found) {
    if (memory == nullptr || !Handles<Pool>::is_valid(pool)) {
      return cudaErrorInvalidValue;
    }
    *memory = nullptr;
    const auto allocate = [&] {
      return bytes == 0 ? cudaSuccess : submit(stream, Allocate{bytes, memory, pool});
    };
    return is_capturing(found) ? allocate() : outside_capture(allocate);
  });
}

cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream) {
  return cudaMallocFromPoolAsync(memory, bytes, pools().current, stream);
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  return with_stream(stream, [&](const CUstream_st& found) {
    const auto release = [&] {
      return memory == nullptr ? cudaSuccess : submit(stream, Free{memory});
    };
    return is_capturing(found) ? release() : outside_capture(release);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int ordinal) {
  return about_device(ordinal, [&] { return give(pool, pools().usual); });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int ordinal) {
  return about_device(ordinal, [&] { return give(pool, pools().current.load()); });
}

cudaError_t cudaDeviceSetMemPool(int ordinal, cudaMemPool_t pool) {
  return about_device(ordinal, [&] {
    return with_pool(pool, [](Pool& found) {
      pools().current = &found;
      return cudaSuccess;
    });
  });
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t* pool, cudaMemLocation* location,
                                     cudaMemAllocationType type) {
  return about_place(location, type,
                     [&](int ordinal) { return cudaDeviceGetDefaultMemPool(pool, ordinal); });
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t* pool, cudaMemLocation* location,
                              cudaMemAllocationType type) {
  return about_place(location, type,
                     [&](int ordinal) { return cudaDeviceGetMemPool(pool, ordinal); });
}

cudaError_t cudaMemSetMemPool(cudaMemLocation* location, cudaMemAllocationType type,
                              cudaMemPool_t pool) {
  return about_place(location, type,
                     [&](int ordinal) { return cudaDeviceSetMemPool(ordinal, pool); });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  if (pool == nullptr || properties == nullptr || !is_for_device(*properties)) {
    return record(cudaErrorInvalidValue);
  }
  if (properties->handleTypes != cudaMemHandleTypeNone) {
    return record(cudaErrorNotSupported);
  }
  *pool = Handles<Pool>::create();
  (*pool)->most_bytes = properties->maxSize;
  return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return with_pool(pool, [&](const Pool& /*found*/) {
    if (pool == pools().current) {
      pools().current = pools().usual;
    }
    return valid_if(pool != pools().usual && Handles<Pool>::destroy(pool));
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return with_pool(pool, [&](Pool& found) {
    if (is_reuse_policy(attribute)) {
      return give(static_cast<int*>(value), found.reuse_policies.at(attribute - 1));
    }
    const std::uint64_t* const figure = figure_of(found, attribute);
    return figure != nullptr ? give(static_cast<std::uint64_t*>(value), *figure)
                             : cudaErrorInvalidValue;
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return with_pool(pool, [&](Pool& found) {
    if (value == nullptr) {
      return cudaErrorInvalidValue;
    }
    if (is_reuse_policy(attribute)) {
      return give(&found.reuse_policies.at(attribute - 1), *static_cast<const int*>(value));
    }
    const std::uint64_t bytes = *static_cast<const std::uint64_t*>(value);
    const bool is_watermark =
        attribute == cudaMemPoolAttrUsedMemHigh || attribute == cudaMemPoolAttrReservedMemHigh;
    if (attribute != cudaMemPoolAttrReleaseThreshold && !(is_watermark && bytes == 0)) {
      return cudaErrorInvalidValue;
    }
    return give(figure_of(found, attribute), bytes);
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t kept_bytes) {
  return with_pool(pool, [&](Pool& found) {
    found.trim_to(kept_bytes);
    return cudaSuccess;
  });
}

// A device can always use its own pools, and there is no other.
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* list, size_t count) {
  return with_pool(pool, [&](const Pool& /*found*/) {
    if (list == nullptr && count > 0) {
      return cudaErrorInvalidValue;
    }
    const auto changes_nothing = [](const cudaMemAccessDesc& access) {
      return is_the_device(access.location) && access.flags == cudaMemAccessFlagsProtReadWrite;
    };
    return valid_if(std::ranges::all_of(std::span(list, count), changes_nothing),
                    cudaErrorInvalidDevice);
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t pool,
                                 cudaMemLocation* location) {
  return with_pool(pool, [&](const Pool& /*found*/) {
    if (location == nullptr) {
      return cudaErrorInvalidValue;
    }
    return give(flags, is_the_device(*location) ? cudaMemAccessFlagsProtReadWrite
                                                : cudaMemAccessFlagsProtNone);
  });
}
