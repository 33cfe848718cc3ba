#pragma once

#include <chrono>
#include <optional>

#include "runtime/errors.hpp"
#include "runtime/handles.hpp"
#include "runtime/work.hpp"

namespace cuweld::emulator {

struct Capture;

/// How far a stream has come in a capture. An event that is recorded there remembers this.
struct CapturePoint {
  /// Null outside a capture.
  std::shared_ptr<Capture> capture;
  /// What the next node will depend on, and by which edges.
  std::vector<cudaGraphNode_t> nodes;
  std::vector<cudaGraphEdgeData> edges;
};

unsigned long long new_id();

}  // namespace cuweld::emulator

// Work is done as it is queued, which is one of the orders that streams allow.
struct CUstream_st {
  unsigned flags = cudaStreamDefault;
  bool is_legacy = false;
  const unsigned long long id = cuweld::emulator::new_id();
  cuweld::emulator::Attributes attributes;
  cuweld::emulator::CapturePoint captured;
  cuweld::emulator::checker::Progress progress;
  std::recursive_mutex busy;

  /// Whether it and the legacy stream wait for each other.
  [[nodiscard]] bool is_blocking() const { return (flags & cudaStreamNonBlocking) == 0; }
};

struct CUevent_st {
  unsigned flags = cudaEventDefault;
  /// Empty until it has been recorded.
  std::optional<std::chrono::steady_clock::time_point> time;
  cuweld::emulator::CapturePoint captured;
  cuweld::emulator::checker::Progress progress;
};

namespace cuweld::emulator {

/// Null if the handle is not valid.
CUstream_st* find_stream(cudaStream_t handle);

/// Runs the body of a runtime function that needs a stream.
template <typename Body>
cudaError_t with_stream(cudaStream_t handle, Body body) {
  return with_context([&] {
    CUstream_st* const stream = find_stream(handle);
    return stream != nullptr ? body(*stream) : cudaErrorInvalidResourceHandle;
  });
}

/// Runs the work, or hands it to the stream's capture, or in device code to the running kernel.
cudaError_t submit(cudaStream_t handle, Described described);

/// The host waits for a stream, which cannot be done while it captures.
cudaError_t wait_for(CUstream_st& stream);

/// While it lives, this thread has the stream to itself. So no work of another thread's comes
/// between the nodes of a graph, or between a kernel and its children.
class Turn {
 public:
  explicit Turn(CUstream_st& stream);
  ~Turn();
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  [[nodiscard]] checker::Progress& progress() const { return stream_.progress; }

 private:
  CUstream_st& stream_;
};

}  // namespace cuweld::emulator
