#include <algorithm>

#include "runtime/capture.hpp"
#include "runtime/children.hpp"

using namespace cuweld::emulator;

namespace {

constexpr int greatest_priority = -5;

bool is_stream_attribute(cudaStreamAttrID id) {
  return id == cudaStreamAttributeAccessPolicyWindow ||
         id == cudaStreamAttributeSynchronizationPolicy || id == cudaStreamAttributePriority ||
         id == cudaStreamAttributeMemSyncDomain || id == cudaStreamAttributeMemSyncDomainMap;
}

void set_priority(CUstream_st& stream, int priority) {
  cudaStreamAttrValue value{};
  value.priority = std::clamp(priority, greatest_priority, 0);
  stream.attributes.set(cudaStreamAttributePriority, value);
}

template <typename Body>
cudaError_t with_event(cudaEvent_t handle, Body body) {
  return with_context([&] {
    const std::shared_ptr<CUevent_st> event =
        cuweld_on_device ? find_device_event(handle) : Handles<CUevent_st>::share(handle);
    return event != nullptr ? body(event) : cudaErrorInvalidResourceHandle;
  });
}

/// Queues an EventRecord or an EventWait. In a capture it becomes a node only if it is external,
/// and is otherwise left to `draw_edges`.
template <typename Action, typename DrawEdges>
cudaError_t submit_for_event(cudaEvent_t handle, cudaStream_t stream, bool is_external,
                             DrawEdges draw_edges) {
  return with_event(handle, [&](const std::shared_ptr<CUevent_st>& event) {
    if (cuweld_on_device) {
      return submit(stream, Action{event});
    }
    return with_stream(stream, [&](CUstream_st& found) {
      if (is_external) {
        return is_capturing(found) ? submit(stream, Action{event}) : cudaErrorIllegalState;
      }
      const std::optional<cudaError_t> captured = draw_edges(found, *event);
      return captured ? *captured : submit(stream, Action{event});
    });
  });
}

}  // namespace

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return with_context([&] {
    if (stream == nullptr || flags > cudaStreamNonBlocking) {
      return cudaErrorInvalidValue;
    }
    if (cuweld_on_device) {
      return give(stream, create_device_stream());
    }
    *stream = Handles<CUstream_st>::create();
    (*stream)->flags = flags;
    set_priority(**stream, priority);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return with_context([&] {
    if (cuweld_on_device) {
      return valid_if(is_device_stream(stream));
    }
    if (Handles<CUstream_st>::is_valid(stream)) {
      leave_capture(*stream);
    }
    return valid_if(Handles<CUstream_st>::destroy(stream), cudaErrorInvalidResourceHandle);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return with_stream(stream, [&](const CUstream_st& found) { return give(flags, found.flags); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return with_stream(stream, [&](const CUstream_st& found) {
    return give(priority, found.attributes.get(cudaStreamAttributePriority).priority);
  });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return with_stream(stream, [&](const CUstream_st& found) { return give(id, found.id); });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* ordinal) {
  return with_stream(stream, [&](const CUstream_st&) { return give(ordinal, 0); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  give(least, 0);
  give(greatest, greatest_priority);
  return cudaSuccess;
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value) {
  return with_stream(stream, [&](CUstream_st& found) {
    if (value == nullptr || !is_stream_attribute(attribute)) {
      return cudaErrorInvalidValue;
    }
    const std::scoped_lock lock(found.busy);
    if (attribute == cudaStreamAttributePriority) {
      set_priority(found, value->priority);
    } else {
      found.attributes.set(attribute, *value);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue* value) {
  return with_stream(stream, [&](const CUstream_st& found) {
    return is_stream_attribute(attribute) ? give(value, found.attributes.get(attribute))
                                          : cudaErrorInvalidValue;
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return with_stream(to, [&](CUstream_st& target) {
    return with_stream(from, [&](const CUstream_st& source) {
      return give(&target.attributes, source.attributes);
    });
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return with_stream(stream, [&](CUstream_st& found) {
    const cudaError_t status = wait_for(found);
    return status != cudaSuccess ? status : refuse_if_unsafe();
  });
}
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  if (flags > cudaEventWaitExternal) {
    return record(cudaErrorInvalidValue);
  }
  return submit_for_event<EventWait>(event, stream, flags == cudaEventWaitExternal, capture_wait);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  return with_stream(stream, [&](CUstream_st& found) {
    if (callback == nullptr || flags != 0) {
      return cudaErrorInvalidValue;
    }
    const cudaError_t refused = refuse_if_capturing(found);
    if (refused == cudaSuccess) {
      callback(stream, wait_for(found), data);
    }
    return refused;
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  if (function == nullptr) {
    return submit(stream, cudaErrorInvalidValue);
  }
  return submit(stream, HostCall{function, data});
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  constexpr unsigned known = cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess;
  const bool can_be_timed = !cuweld_on_device && (flags & cudaEventInterprocess) == 0;
  return with_context([&] {
    if (event == nullptr || (flags & ~known) != 0 ||
        (!can_be_timed && (flags & cudaEventDisableTiming) == 0)) {
      return cudaErrorInvalidValue;
    }
    CUevent_st* const made =
        cuweld_on_device ? create_device_event() : Handles<CUevent_st>::create();
    made->flags = flags;
    return give(event, made);
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return with_event(event, [&](const auto& /*found*/) {
    return valid_if(cuweld_on_device || Handles<CUevent_st>::destroy(event));
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  if (flags > cudaEventRecordExternal) {
    return record(cudaErrorInvalidValue);
  }
  return submit_for_event<EventRecord>(event, stream, flags == cudaEventRecordExternal,
                                       capture_record);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return with_event(event, [&](const auto& found) {
    if (const cudaError_t refused = refuse_if_captured(*found, true); refused != cudaSuccess) {
      return refused;
    }
    return outside_capture([&] {
      if constexpr (checker::is_on) {
        checker::host_waits(found->progress);
      }
      return wait_for_device();
    });
  });
}
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return with_context([&] {
    for (CUevent_st* const event : {start, end}) {
      if (!Handles<CUevent_st>::is_valid(event)) {
        return cudaErrorInvalidResourceHandle;
      }
      if (const cudaError_t refused = refuse_if_captured(*event, false); refused != cudaSuccess) {
        return refused;
      }
    }
    if (!start->time || !end->time || ((start->flags | end->flags) & cudaEventDisableTiming) != 0) {
      return cudaErrorInvalidResourceHandle;
    }
    return give(milliseconds,
                std::chrono::duration<float, std::milli>(*end->time - *start->time).count());
  });
}
