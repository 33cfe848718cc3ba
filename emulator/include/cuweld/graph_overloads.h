// The C++ forms of the functions for graphs. runtime_overloads.h includes this.
#pragma once

template <typename T>
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                           const cudaGraphNode_t* dependencies, size_t count,
                                           const T& symbol, const void* from, size_t bytes,
                                           size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeToSymbol(node, graph, dependencies, count,
                                          cuweld::emulator::symbol_address(symbol), from, bytes,
                                          offset, kind);
}
template <typename T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                             const cudaGraphNode_t* dependencies, size_t count,
                                             void* to, const T& symbol, size_t bytes, size_t offset,
                                             cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, count, to,
                                            cuweld::emulator::symbol_address(symbol), bytes, offset,
                                            kind);
}
template <typename T>
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T& symbol,
                                                 const void* from, size_t bytes, size_t offset,
                                                 cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsToSymbol(node, cuweld::emulator::symbol_address(symbol),
                                                from, bytes, offset, kind);
}
template <typename T>
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* to, const T& symbol,
                                                   size_t bytes, size_t offset,
                                                   cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsFromSymbol(
      node, to, cuweld::emulator::symbol_address(symbol), bytes, offset, kind);
}
template <typename T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable,
                                                     cudaGraphNode_t node, const T& symbol,
                                                     const void* from, size_t bytes, size_t offset,
                                                     cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsToSymbol(
      executable, node, cuweld::emulator::symbol_address(symbol), from, bytes, offset, kind);
}
template <typename T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable,
                                                       cudaGraphNode_t node, void* to,
                                                       const T& symbol, size_t bytes, size_t offset,
                                                       cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsFromSymbol(
      executable, node, to, cuweld::emulator::symbol_address(symbol), bytes, offset, kind);
}

template <typename T>
cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, T* owned, unsigned count,
                                 unsigned flags) {
  return ::cudaUserObjectCreate(
      object, owned, [](void* data) { delete static_cast<T*>(data); }, count, flags);
}

// CUDA 11's forms, which CUDA 13 still has.
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                        cudaGraphNode_t* /*culprit*/, char* /*log*/,
                                        size_t /*log_bytes*/) {
  return ::cudaGraphInstantiate(executable, graph, 0);
}
inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphNode_t* culprit,
                                       cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo outcome;
  const cudaError_t status = ::cudaGraphExecUpdate(executable, graph, &outcome);
  if (culprit) *culprit = outcome.errorNode;
  if (result) *result = outcome.result;
  return status;
}

// CUDA 12's forms, which have no data for edges.
CUWELD_REMOVED inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph,
                                                           const cudaGraphNode_t* from,
                                                           const cudaGraphNode_t* to,
                                                           size_t count) {
  return ::cudaGraphAddDependencies(graph, from, to, nullptr, count);
}
CUWELD_REMOVED inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph,
                                                              const cudaGraphNode_t* from,
                                                              const cudaGraphNode_t* to,
                                                              size_t count) {
  return ::cudaGraphRemoveDependencies(graph, from, to, nullptr, count);
}
CUWELD_REMOVED inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from,
                                                    cudaGraphNode_t* to, size_t* count) {
  return ::cudaGraphGetEdges(graph, from, to, nullptr, count);
}
CUWELD_REMOVED inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node,
                                                               cudaGraphNode_t* dependencies,
                                                               size_t* count) {
  return ::cudaGraphNodeGetDependencies(node, dependencies, nullptr, count);
}
CUWELD_REMOVED inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node,
                                                                 cudaGraphNode_t* dependents,
                                                                 size_t* count) {
  return ::cudaGraphNodeGetDependentNodes(node, dependents, nullptr, count);
}
CUWELD_REMOVED inline cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                                   const cudaGraphNode_t* dependencies,
                                                   size_t count, cudaGraphNodeParams* parameters) {
  return ::cudaGraphAddNode(node, graph, dependencies, nullptr, count, parameters);
}
// The next is a template, so that CUDA 13's form wins if the last argument is null.
template <typename = void>
CUWELD_REMOVED cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                                    cudaStreamCaptureStatus* status,
                                                    unsigned long long* id, cudaGraph_t* graph,
                                                    const cudaGraphNode_t** dependencies,
                                                    size_t* count) {
  return ::cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, nullptr, count);
}
CUWELD_REMOVED inline cudaError_t cudaStreamGetCaptureInfo_v2(
    cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id = nullptr,
    cudaGraph_t* graph = nullptr, const cudaGraphNode_t** dependencies = nullptr,
    size_t* count = nullptr) {
  return ::cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, nullptr, count);
}
// The count's type is deduced, so that NULL in its place is left to CUDA 13's form.
template <typename Count,
          typename = typename std::enable_if<std::is_integral<Count>::value &&
                                             !std::is_same<Count, decltype(NULL)>::value>::type>
CUWELD_REMOVED cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream,
                                                               cudaGraphNode_t* dependencies,
                                                               Count count, unsigned flags = 0) {
  return ::cudaStreamUpdateCaptureDependencies(stream, dependencies, nullptr, count, flags);
}
