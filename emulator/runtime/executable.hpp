#pragma once

#include <unordered_map>

#include "runtime/graph.hpp"

struct CUgraphExec_st {
  /// A clone, with its nodes sorted into the order in which they run.
  std::shared_ptr<CUgraph_st> graph;
  /// Without those that only hint at how to run it, as CUDA reports them.
  unsigned long long flags = 0;
  /// The program names a node by the one that it was cloned from.
  std::unordered_map<unsigned long long, cudaGraphNode_t> by_original;
  /// Launches of one executable graph do not overlap, even in different streams.
  std::mutex mutex;
  cuweld::emulator::checker::Progress last_launch;
};

namespace cuweld::emulator {

void perform(const ChildGraph& child, checker::Step step);
void perform(const Conditional& conditional, checker::Step step);

/// Runs the body of a runtime function that takes an executable graph, with that graph locked.
template <typename Body>
cudaError_t with_executable(cudaGraphExec_t handle, Body body) {
  return with_context([&] {
    const std::shared_ptr<CUgraphExec_st> executable = Handles<CUgraphExec_st>::share(handle);
    if (executable == nullptr) {
      return cudaErrorInvalidValue;
    }
    const std::scoped_lock lock(executable->mutex);
    return body();
  });
}

/// The same, for a body that takes the executable graph's clone of a node.
template <typename Body>
cudaError_t with_clone_of(cudaGraphNode_t node, cudaGraphExec_t executable, Body body) {
  return with_executable(executable, [&] {
    if (!CUgraphNode_st::exists(node) || !executable->by_original.contains(node->id)) {
      return cudaErrorInvalidValue;
    }
    return body(*executable->by_original.at(node->id));
  });
}

/// Gives a node of an executable graph other work, if CUDA allows that change. graph_update.cpp
/// defines it.
cudaError_t update_node(CUgraphNode_st& node, const Work& work);

}  // namespace cuweld::emulator
