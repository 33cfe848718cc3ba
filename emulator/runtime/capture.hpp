#pragma once

#include "runtime/streams.hpp"

// Stream capture. A call that a capture forbids fails, and also invalidates that capture.
namespace cuweld::emulator {

/// Makes the work a node of the stream's graph. Empty if it is to be run instead.
std::optional<cudaError_t> capture_work(CUstream_st& stream, Work& work);

/// Within a capture, a plain record or wait only draws edges. These are empty outside one.
std::optional<cudaError_t> capture_record(CUstream_st& stream, CUevent_st& event);
std::optional<cudaError_t> capture_wait(CUstream_st& stream, CUevent_st& event);

bool is_capturing(const CUstream_st& stream);
void invalidate_capture(CUstream_st& stream);
/// For a stream that is being destroyed.
void leave_capture(CUstream_st& stream);
/// For cudaDeviceReset.
void abandon_captures();

// Each of these gives cudaSuccess unless a capture forbids the call.

cudaError_t refuse_if_capturing(CUstream_st& stream);
cudaError_t refuse_if_any_captures();
/// For a call that would not be replayed with the graph, such as cudaMalloc. The capture's mode and
/// the thread's say whether it is allowed.
cudaError_t refuse_if_unsafe();
/// For a question about an event, which has no answer if its last record was captured.
cudaError_t refuse_if_captured(CUevent_st& event, bool invalidates);

/// Runs the body of a runtime function that refuse_if_unsafe() is about.
template <typename Body>
cudaError_t outside_capture(Body body) {
  return with_context([&] {
    const cudaError_t refused = refuse_if_unsafe();
    return refused != cudaSuccess ? refused : body();
  });
}

/// The runtime does not know which files were compiled for a default stream per thread, and takes
/// stream 0 for the legacy one, which orders more. Only while such a file captures does it matter.
bool null_stream_is_per_thread();

}  // namespace cuweld::emulator
