// Instantiates graphs, and runs them.
#include "runtime/executable.hpp"

#include "runtime/block.hpp"
#include "runtime/capture.hpp"
#include "runtime/graph_memory.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator {
namespace {

/// Puts each node after its dependencies, and otherwise keeps the order in which they were added,
/// so a capture runs as its streams would have. False if there is a cycle.
bool sort_nodes(CUgraph_st& graph) {
  std::unordered_map<cudaGraphNode_t, std::size_t> waits_for;
  std::map<unsigned long long, cudaGraphNode_t> ready;
  for (const auto& node : graph.nodes) {
    if (!std::ranges::all_of(graphs_in(node->work),
                             [](cudaGraph_t inner) { return sort_nodes(*inner); })) {
      return false;
    }
    waits_for[node.get()] = node->dependencies.size();
    if (node->dependencies.empty()) {
      ready[node->id] = node.get();
    }
  }
  std::unordered_map<cudaGraphNode_t, std::size_t> ranks;
  while (!ready.empty()) {
    CUgraphNode_st* const node = ready.extract(ready.begin()).mapped();
    ranks.emplace(node, ranks.size());
    for (CUgraphNode_st* const dependent : node->dependents) {
      if (--waits_for[dependent] == 0) {
        ready[dependent->id] = dependent;
      }
    }
  }
  if (ranks.size() < graph.nodes.size()) {
    return false;
  }
  std::vector<std::unique_ptr<CUgraphNode_st>> sorted(ranks.size());
  for (auto& node : graph.nodes) {
    const std::size_t rank = ranks[node.get()];
    sorted[rank] = std::move(node);
  }
  graph.nodes = std::move(sorted);
  return true;
}

/// The body of a conditional node is run by the device alone.
bool fits_in_body(const Work& work) {
  const cudaGraphNodeType type = type_of(work);
  return type != cudaGraphNodeTypeHost && type != cudaGraphNodeTypeEventRecord &&
         type != cudaGraphNodeTypeWaitEvent && type != cudaGraphNodeTypeMemAlloc &&
         type != cudaGraphNodeTypeMemFree;
}

cudaGraphInstantiateResult check_conditionals(const CUgraph_st& graph, bool is_in_body,
                                              cudaGraphNode_t& culprit) {
  if (!std::ranges::all_of(graph.conditions, &Condition::has_node)) {
    return cudaGraphInstantiateConditionalHandleUnused;
  }
  for (const auto& node : graph.nodes) {
    if (is_in_body && !fits_in_body(node->work)) {
      culprit = node.get();
      return cudaGraphInstantiateNodeOperationNotSupported;
    }
    for (const CUgraph_st* const inner : graphs_in(node->work)) {
      const cudaGraphInstantiateResult result =
          check_conditionals(*inner, is_in_body || inner->is_conditional_body, culprit);
      if (result != cudaGraphInstantiateSuccess) {
        return result;
      }
    }
  }
  return cudaGraphInstantiateSuccess;
}

cudaError_t instantiate(cudaGraphExec_t& handle, CUgraph_st& graph,
                        cudaGraphInstantiateParams& how) {
  constexpr unsigned long long known_flags = 2 * cudaGraphInstantiateFlagUseNodePriority - 1;
  if ((how.flags & ~known_flags) != 0) {
    return cudaErrorInvalidValue;
  }
  if (graph.is_conditional_body || (!graph.executable.expired() && !can_be_copied(graph))) {
    return cudaErrorNotSupported;
  }
  how.result_out = check_conditionals(graph, false, how.errNode_out);
  if (how.result_out != cudaGraphInstantiateSuccess) {
    return cudaErrorInvalidValue;
  }
  const auto executable = std::make_shared<CUgraphExec_st>();
  executable->graph = clone(graph);
  if (!sort_nodes(*executable->graph)) {
    how.result_out = cudaGraphInstantiateInvalidStructure;
    return cudaErrorInvalidValue;
  }
  executable->flags =
      how.flags & (cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagDeviceLaunch);
  for_each_node(*executable->graph,
                [&](CUgraphNode_st& node) { executable->by_original[node.original] = &node; });
  graph.executable = executable;
  handle = Handles<CUgraphExec_st>::adopt(executable);
  return cudaSuccess;
}

/// For the checker, a node comes after its dependencies and not after whatever happened to run
/// before it. So it finds the race that a missing edge allows.
cudaError_t run_nodes(const CUgraph_st& sorted_graph, checker::Progress& progress) {
  const checker::Progress before = progress;
  for (const auto& node : sorted_graph.nodes) {
    node->progress = before;
    for (const Edge& edge : node->dependencies) {
      node->progress.join(edge.from->progress);
    }
    const cudaError_t status = node->is_enabled ? run(node->work, node->progress) : cudaSuccess;
    progress.join(node->progress);
    if (status != cudaSuccess) {
      return status;
    }
  }
  return cudaSuccess;
}

/// Only a memory node can fail here, and the host hears of it when it next waits.
void run_inner_graph(const CUgraph_st& graph, checker::Step step) {
  if (const cudaError_t status = run_nodes(graph, step.progress); status != cudaSuccess) {
    set_kernel_fault(status);
  }
}

cudaError_t launch(CUgraphExec_st& executable, CUstream_st& stream) {
  const bool frees_first = (executable.flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0;
  if (const cudaError_t status = prepare_memory(*executable.graph, frees_first);
      status != cudaSuccess) {
    return status;
  }
  for_each_node(*executable.graph, [](const CUgraphNode_st& node) {
    if (const auto* const conditional = node.work.as<Conditional>()) {
      conditional->condition->value = conditional->condition->first_value.value_or(0);
    }
  });
  const Turn turn(stream);
  turn.progress().join(executable.last_launch);
  const cudaError_t status = run_nodes(*executable.graph, turn.progress());
  executable.last_launch = turn.progress();
  return status;
}

}  // namespace

void perform(const ChildGraph& child, checker::Step step) {
  run_inner_graph(*child.graphs.all()[0], step);
}

void perform(const Conditional& conditional, checker::Step step) {
  const std::span<const cudaGraph_t> bodies = conditional.graphs.all();
  const std::atomic<unsigned>& value = conditional.condition->value;
  if (conditional.type == cudaGraphCondTypeWhile) {
    while (value != 0 && !has_kernel_fault()) {
      run_inner_graph(*bodies[0], step);
    }
    return;
  }
  std::size_t chosen = value;
  if (conditional.type == cudaGraphCondTypeIf) {
    chosen = value != 0 ? 0 : 1;
  }
  if (chosen < bodies.size()) {
    run_inner_graph(*bodies[chosen], step);
  }
}

}  // namespace cuweld::emulator

using namespace cuweld::emulator;

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* how) {
  if (how == nullptr) {
    return record(cudaErrorInvalidValue);
  }
  how->errNode_out = nullptr;
  how->result_out = cudaGraphInstantiateError;
  return outside_capture([&] {
    if (executable == nullptr || !CUgraph_st::exists(graph)) {
      return cudaErrorInvalidValue;
    }
    return instantiate(*executable, *graph, *how);
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  // This form has no stream to upload in.
  if ((flags & cudaGraphInstantiateFlagUpload) != 0) {
    return record(cudaErrorInvalidValue);
  }
  cudaGraphInstantiateParams how{};
  how.flags = flags;
  return cudaGraphInstantiateWithParams(executable, graph, &how);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long flags) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return with_context([&] { return valid_if(Handles<CUgraphExec_st>::destroy(executable)); });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long* flags) {
  return with_executable(executable, [&] { return give(flags, executable->flags); });
}

// It only saves the first launch some time.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  return with_executable(executable, [&] { return with_stream(stream, refuse_if_capturing); });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  if (cuweld_on_device) {
    say("cudaGraphLaunch is not emulated in device code\n  fix: launch the graph from the host, or "
        "use a conditional node");
    return record(cudaErrorNotSupported);
  }
  return with_executable(executable, [&] {
    return with_stream(stream, [&](CUstream_st& found) {
      const cudaError_t refused = refuse_if_capturing(found);
      return refused != cudaSuccess ? refused : launch(*executable, found);
    });
  });
}

void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value) {
  if (Condition* const condition = find_condition(handle)) {
    condition->value = value;
  } else if (cuweld_on_device) {
    this_block->abandon(cudaErrorIllegalAddress);
  }
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned is_enabled) {
  return with_clone_of(node, executable, [&](CUgraphNode_st& clone) {
    const cudaGraphNodeType type = type_of(clone.work);
    if (type != cudaGraphNodeTypeKernel && type != cudaGraphNodeTypeMemcpy &&
        type != cudaGraphNodeTypeMemset) {
      return cudaErrorInvalidValue;
    }
    clone.is_enabled = is_enabled != 0;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned* is_enabled) {
  return with_clone_of(node, executable, [&](const CUgraphNode_st& clone) {
    return give(is_enabled, clone.is_enabled);
  });
}
