#include <algorithm>
#include <utility>

#include "runtime/checker.hpp"
#include "runtime/device_library.hpp"
#include "runtime/streams.hpp"

using namespace cuweld::emulator;

namespace {

constexpr int greatest_priority = -5;

template <typename Body>
cudaError_t with_event(cudaEvent_t event, Body body) {
  return with_context([&] {
    return Handles<CUevent_st>::is_valid(event) ? body() : cudaErrorInvalidResourceHandle;
  });
}

template <typename Handle>
cudaError_t wait_for([[maybe_unused]] Handle stream_or_event) {
  if constexpr (checker::is_on) {
    checker::host_waits(stream_or_event);
  }
  return wait_for_device();
}

}  // namespace

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return with_context([&] {
    return stream != nullptr && flags <= cudaStreamNonBlocking
               ? give(stream, Handles<CUstream_st>::create(
                                  {flags, std::clamp(priority, greatest_priority, 0)}))
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return with_context([&] {
    return valid_if(Handles<CUstream_st>::destroy(stream), cudaErrorInvalidResourceHandle);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return in_stream(stream,
                   [&] { return give(flags, is_default_stream(stream) ? 0 : stream->flags); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return in_stream(
      stream, [&] { return give(priority, is_default_stream(stream) ? 0 : stream->priority); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return in_stream(stream, [&] { return give(id, reinterpret_cast<size_t>(stream)); });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* ordinal) {
  return in_stream(stream, [&] { return give(ordinal, 0); });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return in_stream(stream, [&] { return give(status, cudaStreamCaptureStatusNone); });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* /*id*/, cudaGraph_t* /*graph*/,
                                     const cudaGraphNode_t** /*dependencies*/,
                                     const cudaGraphEdgeData** /*edges*/, size_t* /*count*/) {
  return cudaStreamIsCapturing(stream, status);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  give(least, 0);
  give(greatest, greatest_priority);
  return cudaSuccess;
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID /*attribute*/,
                                   const cudaStreamAttrValue* value) {
  return in_stream(stream, [&] { return valid_if(value != nullptr); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return in_stream(stream, [&] { return wait_for(stream); });
}
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return in_stream(stream, [&] {
    return with_event(event, [&] {
      if constexpr (checker::is_on) {
        checker::stream_waits(stream, event);
      }
      return cudaSuccess;
    });
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  return in_stream(stream, [&] {
    if (callback == nullptr || flags != 0) {
      return cudaErrorInvalidValue;
    }
    callback(stream, wait_for(stream), data);
    return cudaSuccess;
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  thread_local cudaStreamCaptureMode current = cudaStreamCaptureModeGlobal;
  if (mode == nullptr) {
    return record(cudaErrorInvalidValue);
  }
  std::swap(current, *mode);
  return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return in_stream(stream, [&] {
    if (function != nullptr && !has_kernel_fault()) {
      wait_for(stream);
      function(data);
    }
    return valid_if(function != nullptr);
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return with_context([&] {
    return event != nullptr && flags < 2 * cudaEventInterprocess
               ? give(event, Handles<CUevent_st>::create({flags, {}}))
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return with_event(event, [&] { return valid_if(Handles<CUevent_st>::destroy(event)); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return in_stream(stream, [&] {
    return with_event(event, [&] {
      if constexpr (checker::is_on) {
        checker::event_recorded(event, stream);
      }
      return give(&event->recorded, std::chrono::steady_clock::now());
    });
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned /*flags*/) {
  return cudaEventRecord(event, stream);
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return with_event(event, [&] { return wait_for(event); });
}
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return with_event(start, [&] {
    return with_event(end, [&] {
      if (!start->recorded || !end->recorded ||
          ((start->flags | end->flags) & cudaEventDisableTiming) != 0) {
        return cudaErrorInvalidResourceHandle;
      }
      return give(
          milliseconds,
          std::chrono::duration<float, std::milli>(*end->recorded - *start->recorded).count());
    });
  });
}
