// Managed memory. It never moves, so advice and prefetches are only kept for the program to ask
// about.
#include "runtime/capture.hpp"
#include "runtime/memory.hpp"

using namespace cuweld::emulator;

namespace {

/// For each address, the number of a device, cudaCpuDeviceId or cudaInvalidDeviceId.
class Places {
 public:
  void set(const char* start, const char* end, int place) {
    const int after = at(end);
    from_here_on_.erase(from_here_on_.lower_bound(start), from_here_on_.upper_bound(end));
    if (at(start) != place) {
      from_here_on_[start] = place;
    }
    if (after != place) {
      from_here_on_[end] = after;
    }
  }

  /// cudaInvalidDeviceId unless all of the range has the same.
  [[nodiscard]] int common(const char* start, const char* end) const {
    const int place = at(start);
    const bool is_common =
        std::all_of(from_here_on_.upper_bound(start), from_here_on_.lower_bound(end),
                    [&](const auto& entry) { return entry.second == place; });
    return is_common ? place : cudaInvalidDeviceId;
  }

 private:
  [[nodiscard]] int at(const char* address) const {
    return std::prev(from_here_on_.upper_bound(address))->second;
  }

  std::map<const char*, int> from_here_on_ = {{nullptr, cudaInvalidDeviceId}};
};

struct Advice {
  std::mutex mutex;
  /// Any place in this one stands for yes.
  Places read_mostly;
  Places accessed_by_device;
  Places accessed_by_host;
  Places preferred;
  Places prefetched;
};

/// `body` gets the advice, and the whole pages of the range.
template <typename Body>
cudaError_t with_range(const void* pointer, size_t bytes, Body body) {
  constexpr size_t page = 4096;
  return with_context([&] {
    const std::optional<Allocation> found = memory().find(pointer);
    if (!found || !found->is_managed() || bytes > found->bytes_from(pointer)) {
      return cudaErrorInvalidValue;
    }
    const size_t offset = static_cast<const char*>(pointer) - found->start;
    const size_t end =
        std::min(found->bytes, (offset + std::max<size_t>(bytes, 1) + page - 1) / page * page);
    auto& advice = process_wide<Advice>();
    const std::scoped_lock lock(advice.mutex);
    return body(advice, found->start + offset / page * page, found->start + end);
  });
}

/// A graph has no node for a prefetch or an attachment.
template <typename Body>
cudaError_t unless_capturing(cudaStream_t handle, Body body) {
  return with_stream(handle, [&](CUstream_st& stream) {
    const cudaError_t refused = refuse_if_capturing(stream);
    return refused != cudaSuccess ? refused : body();
  });
}

bool is_another_device(cudaMemLocation location) {
  return location.type == cudaMemLocationTypeDevice && location.id != 0;
}

int place_of(cudaMemLocation location) {
  return location.type == cudaMemLocationTypeDevice ? 0 : cudaCpuDeviceId;
}

int type_of(int place) {
  if (place == cudaInvalidDeviceId) {
    return cudaMemLocationTypeInvalid;
  }
  return place == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
}

/// The numbers that answer a question about a range. Empty if there is no such attribute.
std::vector<int> answer(cudaMemRangeAttribute attribute, const Advice& advice, const char* start,
                        const char* end) {
  switch (attribute) {
    case cudaMemRangeAttributeReadMostly:
      return {advice.read_mostly.common(start, end) != cudaInvalidDeviceId ? 1 : 0};
    case cudaMemRangeAttributePreferredLocation:
    case cudaMemRangeAttributePreferredLocationId:
      return {advice.preferred.common(start, end)};
    case cudaMemRangeAttributePreferredLocationType:
      return {type_of(advice.preferred.common(start, end))};
    case cudaMemRangeAttributeLastPrefetchLocation:
    case cudaMemRangeAttributeLastPrefetchLocationId:
      return {advice.prefetched.common(start, end)};
    case cudaMemRangeAttributeLastPrefetchLocationType:
      return {type_of(advice.prefetched.common(start, end))};
    case cudaMemRangeAttributeAccessedBy: {
      const int device = advice.accessed_by_device.common(start, end);
      const int host = advice.accessed_by_host.common(start, end);
      return {std::max(device, host), std::min(device, host)};
    }
    default:
      return {};
  }
}

}  // namespace

cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned flags) {
  const bool is_known = flags == cudaMemAttachGlobal || flags == cudaMemAttachHost;
  const cudaError_t status = allocate(is_known ? memory : nullptr, bytes, MemoryKind::managed);
  if (status != cudaSuccess || bytes == 0) {
    return status;
  }
  // The addresses may have been in use before.
  return with_range(*memory, bytes, [](Advice& advice, const char* start, const char* end) {
    for (Places* const places : {&advice.read_mostly, &advice.accessed_by_device,
                                 &advice.accessed_by_host, &advice.preferred, &advice.prefetched}) {
      places->set(start, end, cudaInvalidDeviceId);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
  return unless_capturing(stream, [&] {
    if (flags != 0 || is_another_device(location)) {
      return flags != 0 ? cudaErrorInvalidValue : cudaErrorInvalidDevice;
    }
    return with_range(memory, bytes, [&](Advice& advice, const char* start, const char* end) {
      advice.prefetched.set(start, end, place_of(location));
      return cudaSuccess;
    });
  });
}

cudaError_t cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  if (is_another_device(location)) {
    return record(cudaErrorInvalidDevice);
  }
  return with_range(memory, bytes, [&](Advice& so_far, const char* start, const char* end) {
    const int place = place_of(location);
    Places& accessed =
        place == cudaCpuDeviceId ? so_far.accessed_by_host : so_far.accessed_by_device;
    switch (advice) {
      case cudaMemAdviseSetReadMostly:
        so_far.read_mostly.set(start, end, 0);
        return cudaSuccess;
      case cudaMemAdviseUnsetReadMostly:
        so_far.read_mostly.set(start, end, cudaInvalidDeviceId);
        return cudaSuccess;
      case cudaMemAdviseSetPreferredLocation:
        so_far.preferred.set(start, end, place);
        return cudaSuccess;
      case cudaMemAdviseUnsetPreferredLocation:
        so_far.preferred.set(start, end, cudaInvalidDeviceId);
        return cudaSuccess;
      case cudaMemAdviseSetAccessedBy:
        accessed.set(start, end, place);
        return cudaSuccess;
      case cudaMemAdviseUnsetAccessedBy:
        accessed.set(start, end, cudaInvalidDeviceId);
        return cudaSuccess;
      default:
        return cudaErrorInvalidValue;
    }
  });
}

cudaError_t cudaMemRangeGetAttribute(void* data, size_t data_bytes, cudaMemRangeAttribute attribute,
                                     const void* memory, size_t bytes) {
  return with_range(memory, bytes, [&](const Advice& advice, const char* start, const char* end) {
    std::vector<int> numbers = answer(attribute, advice, start, end);
    const size_t count =
        attribute == cudaMemRangeAttributeAccessedBy ? data_bytes / sizeof(int) : 1;
    if (numbers.empty() || data == nullptr || count == 0 || data_bytes != count * sizeof(int)) {
      return cudaErrorInvalidValue;
    }
    numbers.resize(count, cudaInvalidDeviceId);
    std::ranges::copy(numbers, static_cast<int*>(data));
    return cudaSuccess;
  });
}

cudaError_t cudaMemRangeGetAttributes(void** data, size_t* data_bytes,
                                      cudaMemRangeAttribute* attributes, size_t count,
                                      const void* memory, size_t bytes) {
  if (data == nullptr || data_bytes == nullptr || attributes == nullptr) {
    return record(cudaErrorInvalidValue);
  }
  cudaError_t status = cudaSuccess;
  for (size_t i = 0; i < count && status == cudaSuccess; ++i) {
    status = cudaMemRangeGetAttribute(data[i], data_bytes[i], attributes[i], memory, bytes);
  }
  return status;
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* memory, size_t bytes,
                                     unsigned flags) {
  return unless_capturing(stream, [&] {
    return with_range(memory, bytes,
                      [&](const Advice& /*advice*/, const char* /*start*/, const char* /*end*/) {
                        return valid_if(flags == cudaMemAttachGlobal ||
                                        flags == cudaMemAttachHost || flags == cudaMemAttachSingle);
                      });
  });
}
