#include "runtime/streams.hpp"

#include <atomic>
#include <thread>

#include "runtime/capture.hpp"
#include "runtime/children.hpp"

namespace cuweld::emulator {
namespace {

struct LastId {
  std::atomic<unsigned long long> value = 0;
};

struct DefaultStreams {
  DefaultStreams() { legacy.is_legacy = true; }

  CUstream_st legacy;
  std::mutex mutex;
  std::map<std::thread::id, CUstream_st> per_thread;
};

}  // namespace

unsigned long long new_id() { return ++process_wide<LastId>().value; }

CUstream_st* find_stream(cudaStream_t handle) {
  auto& defaults = process_wide<DefaultStreams>();
  if (handle == cudaStreamPerThread || (handle == nullptr && null_stream_is_per_thread())) {
    const std::scoped_lock lock(defaults.mutex);
    return &defaults.per_thread[std::this_thread::get_id()];
  }
  if (handle == nullptr || handle == cudaStreamLegacy) {
    return &defaults.legacy;
  }
  return Handles<CUstream_st>::is_valid(handle) ? handle : nullptr;
}

cudaError_t submit(cudaStream_t handle, Described described) {
  if (cuweld_on_device) {
    return record(described.status != cudaSuccess ? described.status
                                                  : queue_child(handle, std::move(described.work)));
  }
  return with_stream(handle, [&](CUstream_st& stream) {
    if (described.status != cudaSuccess) {
      return described.status;
    }
    if (const std::optional<cudaError_t> captured = capture_work(stream, described.work)) {
      return *captured;
    }
    if (described.work.as<HostCall>() != nullptr) {
      // The function may wait for another thread, which may want the stream meanwhile.
      checker::Progress before = Turn(stream).progress();
      return run(described.work, before);
    }
    const Turn turn(stream);
    return run(described.work, turn.progress());
  });
}

cudaError_t wait_for(CUstream_st& stream) {
  if (const cudaError_t refused = refuse_if_capturing(stream); refused != cudaSuccess) {
    return refused;
  }
  if constexpr (checker::is_on) {
    checker::turn_begins(stream);
    checker::host_waits(stream.progress);
    checker::turn_ends(stream);
  }
  return wait_for_device();
}

Turn::Turn(CUstream_st& stream) : stream_(stream) {
  stream_.busy.lock();
  if constexpr (checker::is_on) {
    checker::turn_begins(stream_);
  }
}

Turn::~Turn() {
  if constexpr (checker::is_on) {
    checker::turn_ends(stream_);
  }
  stream_.busy.unlock();
}

}  // namespace cuweld::emulator
