#pragma once

#include <chrono>
#include <optional>

#include "runtime/errors.hpp"
#include "runtime/handles.hpp"

// Work is done as it is queued, which is one of the orders that streams allow.
struct CUstream_st {
  unsigned flags;
  int priority;
};

struct CUevent_st {
  unsigned flags;
  std::optional<std::chrono::steady_clock::time_point> recorded;
};

namespace cuweld::emulator {

inline bool is_default_stream(cudaStream_t stream) {
  return stream == nullptr || stream == cudaStreamLegacy ||
         stream == cudaStreamPerThread;  // NOLINT(performance-no-int-to-ptr)
}

/// Runs the body of a runtime function that queues work.
template <typename Body>
cudaError_t in_stream(cudaStream_t stream, Body body) {
  return with_context([&] {
    return is_default_stream(stream) || Handles<CUstream_st>::is_valid(stream)
               ? body()
               : cudaErrorInvalidResourceHandle;
  });
}

}  // namespace cuweld::emulator
