#include "runtime/capture.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "runtime/graph.hpp"

namespace cuweld::emulator {

struct Capture {
  const unsigned long long id = new_id();
  const std::thread::id thread = std::this_thread::get_id();
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  bool has_null_stream_per_thread = false;
  cudaGraph_t graph = nullptr;
  /// Null if the capture adds to a graph that the program already has.
  std::shared_ptr<CUgraph_st> own_graph;
  /// The one that began it, and then those that have joined.
  std::vector<CUstream_st*> streams;
  bool is_invalidated = false;

  [[nodiscard]] bool has_ended() const { return streams.empty(); }
  [[nodiscard]] cudaError_t status() const {
    return valid_if(!is_invalidated, cudaErrorStreamCaptureInvalidated);
  }
  cudaError_t fail(cudaError_t error) {
    is_invalidated = true;
    return error;
  }
};

namespace {

struct Captures {
  /// It also guards the CapturePoint of every stream and event.
  std::mutex mutex;
  std::vector<std::shared_ptr<Capture>> active;
  /// Lets a program that captures nothing go by without the lock.
  std::atomic<bool> any_has_begun = false;
};

thread_local cudaStreamCaptureMode thread_mode = cudaStreamCaptureModeGlobal;

Captures& captures() { return process_wide<Captures>(); }

bool is_mode(cudaStreamCaptureMode mode) {
  return static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed;
}

/// Invalidates the captures that forbid a call, and returns `error` if there are any.
template <typename Forbids>
cudaError_t fail_each(cudaError_t error, Forbids forbids) {
  cudaError_t status = cudaSuccess;
  for (const std::shared_ptr<Capture>& capture : captures().active) {
    if (forbids(*capture)) {
      status = capture->fail(error);
    }
  }
  return status;
}

/// The legacy stream would have to wait for a blocking one, whose work is not being run.
bool is_in_the_way(const Capture& capture, const CUstream_st& stream) {
  return stream.is_legacy && std::ranges::any_of(capture.streams, &CUstream_st::is_blocking);
}

/// For a stream that does not capture. Empty if it can be used.
std::optional<cudaError_t> refuse_implicit_wait(const CUstream_st& stream) {
  const cudaError_t status = fail_each(cudaErrorStreamCaptureImplicit, [&](const Capture& capture) {
    return is_in_the_way(capture, stream);
  });
  return status != cudaSuccess ? std::optional(status) : std::nullopt;
}

void depend_on(CapturePoint& point, const Dependencies& more) {
  for (std::size_t i = 0; i < more.count; ++i) {
    if (std::ranges::find(point.nodes, more.nodes[i]) == point.nodes.end()) {
      point.nodes.push_back(more.nodes[i]);
      point.edges.push_back(more.edge(i));
    }
  }
}

Dependencies dependencies_at(const CapturePoint& point) {
  return {point.nodes.data(), point.nodes.size(), point.edges.data()};
}

/// Whether the stream that began the capture has waited for the work of all others.
bool is_joined(const Capture& capture) {
  const Dependencies last = dependencies_at(capture.streams.front()->captured);
  if (capture.streams.size() == 1 || !last.are_in(*capture.graph)) {
    return true;
  }
  const std::set<cudaGraphNode_t> reached = with_ancestors(last);
  return std::ranges::all_of(capture.streams, [&](const CUstream_st* stream) {
    return std::ranges::all_of(stream->captured.nodes,
                               [&](cudaGraphNode_t node) { return reached.contains(node); });
  });
}

/// Returns the graph, if it was the capture's own.
std::shared_ptr<CUgraph_st> end(const std::shared_ptr<Capture>& capture) {
  std::erase(captures().active, capture);
  for (CUstream_st* const stream : std::exchange(capture->streams, {})) {
    stream->captured = {};
  }
  return std::move(capture->own_graph);
}

/// `graph` is null for a new one.
cudaError_t begin(cudaStream_t handle, cudaGraph_t graph, const Dependencies& first,
                  cudaStreamCaptureMode mode, bool has_null_stream_per_thread) {
  if (handle == nullptr && has_null_stream_per_thread) {
    handle = cudaStreamPerThread;
  }
  return with_stream(handle, [&](CUstream_st& stream) {
    const std::scoped_lock lock(captures().mutex);
    if (!is_mode(mode)) {
      return cudaErrorInvalidValue;
    }
    if (stream.is_legacy) {
      return cudaErrorStreamCaptureUnsupported;
    }
    if (stream.captured.capture != nullptr) {
      return cudaErrorIllegalState;
    }
    const auto capture = std::make_shared<Capture>();
    capture->mode = mode;
    capture->has_null_stream_per_thread = has_null_stream_per_thread;
    capture->own_graph = graph == nullptr ? std::make_shared<CUgraph_st>() : nullptr;
    capture->graph = graph == nullptr ? capture->own_graph.get() : graph;
    capture->streams = {&stream};
    stream.captured.capture = capture;
    depend_on(stream.captured, first);
    captures().active.push_back(capture);
    captures().any_has_begun = true;
    return cudaSuccess;
  });
}

cudaError_t begin_in_graph(cudaStream_t handle, cudaGraph_t graph, const Dependencies& first,
                           cudaStreamCaptureMode mode, bool has_null_stream_per_thread) {
  if (!CUgraph_st::exists(graph) || !first.are_in(*graph)) {
    return record(cudaErrorInvalidValue);
  }
  return begin(handle, graph, first, mode, has_null_stream_per_thread);
}

}  // namespace

std::optional<cudaError_t> capture_work(CUstream_st& stream, Work& work) {
  if (!captures().any_has_begun) {
    return std::nullopt;
  }
  const std::scoped_lock lock(captures().mutex);
  CapturePoint& point = stream.captured;
  if (point.capture == nullptr) {
    return refuse_implicit_wait(stream);
  }
  if (point.capture->is_invalidated || work.as<Nothing>() != nullptr) {
    return point.capture->status();
  }
  cudaGraphNode_t node = nullptr;
  const cudaError_t status =
      add_node(&node, point.capture->graph, dependencies_at(point), std::move(work));
  if (status == cudaSuccess) {
    point.nodes = {node};
    point.edges = {cudaGraphEdgeData{}};
  }
  return status;
}

std::optional<cudaError_t> capture_record(CUstream_st& stream, CUevent_st& event) {
  const std::scoped_lock lock(captures().mutex);
  event.captured = stream.captured;
  if (stream.captured.capture == nullptr) {
    return std::nullopt;
  }
  return stream.captured.capture->status();
}

std::optional<cudaError_t> capture_wait(CUstream_st& stream, CUevent_st& event) {
  const std::scoped_lock lock(captures().mutex);
  const std::shared_ptr<Capture> own = stream.captured.capture;
  const std::shared_ptr<Capture> awaited = event.captured.capture;
  if (awaited == nullptr) {
    if (own == nullptr) {
      return std::nullopt;
    }
    return event.time ? own->fail(cudaErrorStreamCaptureIsolation) : own->status();
  }
  if (awaited->has_ended()) {
    return own != nullptr ? own->fail(cudaErrorInvalidValue) : cudaErrorInvalidValue;
  }
  if (stream.is_legacy) {
    return awaited->fail(cudaErrorStreamCaptureImplicit);
  }
  if (own == nullptr) {
    stream.captured.capture = awaited;
    awaited->streams.push_back(&stream);
  } else if (own != awaited) {
    return own->fail(awaited->fail(cudaErrorStreamCaptureMerge));
  }
  depend_on(stream.captured, dependencies_at(event.captured));
  return awaited->status();
}

bool is_capturing(const CUstream_st& stream) {
  const std::scoped_lock lock(captures().mutex);
  return stream.captured.capture != nullptr;
}

void invalidate_capture(CUstream_st& stream) {
  const std::scoped_lock lock(captures().mutex);
  if (stream.captured.capture != nullptr) {
    stream.captured.capture->is_invalidated = true;
  }
}

void leave_capture(CUstream_st& stream) {
  const std::scoped_lock lock(captures().mutex);
  const std::shared_ptr<Capture> capture = stream.captured.capture;
  if (capture != nullptr && capture->streams.front() == &stream) {
    end(capture);
  } else if (capture != nullptr) {
    std::erase(capture->streams, &stream);
  }
}

void abandon_captures() {
  const std::scoped_lock lock(captures().mutex);
  for (const std::shared_ptr<Capture>& capture : std::vector(captures().active)) {
    end(capture);
  }
}

cudaError_t refuse_if_capturing(CUstream_st& stream) {
  const std::scoped_lock lock(captures().mutex);
  if (stream.captured.capture != nullptr) {
    return stream.captured.capture->fail(cudaErrorStreamCaptureUnsupported);
  }
  return refuse_implicit_wait(stream).value_or(cudaSuccess);
}

cudaError_t refuse_if_any_captures() {
  const std::scoped_lock lock(captures().mutex);
  return fail_each(cudaErrorStreamCaptureUnsupported, [](const Capture&) { return true; });
}

cudaError_t refuse_if_unsafe() {
  if (thread_mode == cudaStreamCaptureModeRelaxed) {
    return cudaSuccess;
  }
  const std::scoped_lock lock(captures().mutex);
  return fail_each(cudaErrorStreamCaptureUnsupported, [](const Capture& capture) {
    if (capture.thread == std::this_thread::get_id()) {
      return capture.mode != cudaStreamCaptureModeRelaxed;
    }
    return capture.mode == cudaStreamCaptureModeGlobal &&
           thread_mode == cudaStreamCaptureModeGlobal;
  });
}

cudaError_t refuse_if_captured(CUevent_st& event, bool invalidates) {
  const std::scoped_lock lock(captures().mutex);
  Capture* const capture = event.captured.capture.get();
  if (capture == nullptr || capture->has_ended()) {
    return valid_if(capture == nullptr);
  }
  return invalidates ? capture->fail(cudaErrorCapturedEvent) : cudaErrorCapturedEvent;
}

bool null_stream_is_per_thread() {
  if (!captures().any_has_begun) {
    return false;
  }
  const std::scoped_lock lock(captures().mutex);
  return std::ranges::any_of(captures().active, &Capture::has_null_stream_per_thread);
}

}  // namespace cuweld::emulator

using namespace cuweld::emulator;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return begin(stream, nullptr, {}, mode, false);
}

extern "C" cudaError_t cudaStreamBeginCapture_ptsz(cudaStream_t stream,
                                                   cudaStreamCaptureMode mode) {
  return begin(stream, nullptr, {}, mode, true);
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t* dependencies,
                                          const cudaGraphEdgeData* edges, size_t count,
                                          cudaStreamCaptureMode mode) {
  return begin_in_graph(stream, graph, {dependencies, count, edges}, mode, false);
}

extern "C" cudaError_t cudaStreamBeginCaptureToGraph_ptsz(cudaStream_t stream, cudaGraph_t graph,
                                                          const cudaGraphNode_t* dependencies,
                                                          const cudaGraphEdgeData* edges,
                                                          size_t count,
                                                          cudaStreamCaptureMode mode) {
  return begin_in_graph(stream, graph, {dependencies, count, edges}, mode, true);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return with_stream(stream, [&](const CUstream_st& found) {
    const std::scoped_lock lock(captures().mutex);
    const std::shared_ptr<Capture> capture = found.captured.capture;
    give(graph, nullptr);
    if (capture == nullptr) {
      return cudaErrorIllegalState;
    }
    if (capture->streams.front() != &found) {
      return capture->fail(cudaErrorStreamCaptureUnmatched);
    }
    cudaError_t status = capture->status();
    if (capture->mode != cudaStreamCaptureModeRelaxed &&
        capture->thread != std::this_thread::get_id()) {
      status = cudaErrorStreamCaptureWrongThread;
    } else if (status == cudaSuccess && !is_joined(*capture)) {
      status = cudaErrorStreamCaptureUnjoined;
    }
    const std::shared_ptr<CUgraph_st> made = end(capture);
    if (status == cudaSuccess && graph != nullptr) {
      *graph = made != nullptr ? Handles<CUgraph_st>::adopt(made) : capture->graph;
    }
    return status;
  });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** dependencies,
                                     const cudaGraphEdgeData** edges, size_t* count) {
  return with_stream(stream, [&](const CUstream_st& found) {
    const std::scoped_lock lock(captures().mutex);
    for (const std::shared_ptr<Capture>& capture : captures().active) {
      if (is_in_the_way(*capture, found)) {
        return cudaErrorStreamCaptureImplicit;
      }
    }
    const CapturePoint& point = found.captured;
    if (point.capture == nullptr) {
      return give(status, cudaStreamCaptureStatusNone);
    }
    give(id, point.capture->id);
    give(graph, point.capture->graph);
    give(dependencies, point.nodes.data());
    give(edges, point.edges.data());
    give(count, point.nodes.size());
    return give(status, point.capture->is_invalidated ? cudaStreamCaptureStatusInvalidated
                                                      : cudaStreamCaptureStatusActive);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* dependencies,
                                                const cudaGraphEdgeData* edges, size_t count,
                                                unsigned flags) {
  return with_stream(stream, [&](CUstream_st& found) {
    const std::scoped_lock lock(captures().mutex);
    const std::shared_ptr<Capture> capture = found.captured.capture;
    const Dependencies given{dependencies, count, edges};
    if (capture == nullptr) {
      return cudaErrorIllegalState;
    }
    if (flags > cudaStreamSetCaptureDependencies || !given.are_in(*capture->graph)) {
      return cudaErrorInvalidValue;
    }
    // The program may be handing back the arrays that cudaStreamGetCaptureInfo lent it.
    CapturePoint updated{capture, {}, {}};
    if (flags == cudaStreamAddCaptureDependencies) {
      updated = found.captured;
    }
    depend_on(updated, given);
    found.captured = std::move(updated);
    return capture->status();
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  if (mode == nullptr || !is_mode(*mode)) {
    return record(cudaErrorInvalidValue);
  }
  std::swap(thread_mode, *mode);
  return cudaSuccess;
}
