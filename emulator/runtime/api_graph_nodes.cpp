// The parameters of each type of node. They are described as Work in the same way whether they make
// a new node, change one, or change its clone in an executable graph.
#include <bit>

#include "runtime/copies.hpp"
#include "runtime/executable.hpp"
#include "runtime/graph_memory.hpp"
#include "runtime/kernels.hpp"
#include "runtime/launches.hpp"
#include "runtime/messages.hpp"
#include "runtime/pools.hpp"

using namespace cuweld::emulator;

namespace {

/// A template, because each type of parameters has a twin with the same members.
template <typename Parameters>
Described describe_kernel(const Parameters* parameters) {
  if (parameters == nullptr) {
    return cudaErrorInvalidValue;
  }
  const Kernel* const kernel = find_kernel(parameters->func);
  if (kernel == nullptr) {
    return cudaErrorInvalidDeviceFunction;
  }
  if (parameters->extra != nullptr) {
    say("a kernel node's `extra` is not emulated: it belongs to the driver API\n  fix: pass the "
        "arguments in kernelParams");
    return cudaErrorNotSupported;
  }
  return describe_launch({kernel,
                          parameters->gridDim,
                          parameters->blockDim,
                          parameters->sharedMemBytes,
                          {*kernel, parameters->kernelParams}});
}

template <typename Parameters>
Described describe_host_call(const Parameters* parameters) {
  if (parameters == nullptr || parameters->fn == nullptr) {
    return cudaErrorInvalidValue;
  }
  return HostCall{parameters->fn, parameters->userData};
}

template <typename Parameters>
Described describe_allocation(Parameters* parameters) {
  if (parameters == nullptr || parameters->bytesize == 0 || !is_for_device(parameters->poolProps)) {
    return cudaErrorInvalidValue;
  }
  return Allocate{parameters->bytesize, &parameters->dptr};
}

template <typename Action>
Described describe_event(cudaEvent_t handle) {
  std::shared_ptr<CUevent_st> event = Handles<CUevent_st>::share(handle);
  if (event == nullptr) {
    return cudaErrorInvalidValue;
  }
  return Action{std::move(event)};
}

Described describe_child(cudaGraph_t graph) {
  if (!CUgraph_st::exists(graph)) {
    return cudaErrorInvalidValue;
  }
  if (!can_be_copied(*graph)) {
    return cudaErrorNotSupported;
  }
  ChildGraph child;
  child.graphs.add(clone(*graph));
  return child;
}

Described describe_moved_child(cudaGraph_t graph) {
  std::shared_ptr<CUgraph_st> moved = Handles<CUgraph_st>::share(graph);
  if (moved == nullptr) {
    return cudaErrorInvalidValue;
  }
  ChildGraph child;
  child.graphs.add(std::move(moved));
  return child;
}

Described describe_conditional(const cudaConditionalNodeParams& parameters) {
  constexpr std::array<unsigned, 3> most_bodies = {2, 1, UINT_MAX};
  Condition* const condition = find_condition(parameters.handle);
  if (condition == nullptr || condition->has_node ||
      static_cast<size_t>(parameters.type) >= most_bodies.size() || parameters.size == 0 ||
      parameters.size > most_bodies.at(parameters.type)) {
    return cudaErrorInvalidValue;
  }
  Conditional conditional{condition->shared_from_this(), parameters.type, {}};
  for (unsigned i = 0; i < parameters.size; ++i) {
    conditional.graphs.add(std::make_shared<CUgraph_st>());
    conditional.graphs.all().back()->is_conditional_body = true;
  }
  return conditional;
}

/// A stream accepts a copy or fill of no bytes, and a node does not.
Described not_empty(Described described) {
  if (described.status == cudaSuccess && described.work.as<Nothing>() != nullptr) {
    return cudaErrorInvalidValue;
  }
  return described;
}

Described describe(cudaGraphNodeParams& parameters) {
  switch (parameters.type) {
    case cudaGraphNodeTypeKernel:
      return describe_kernel(&parameters.kernel);
    case cudaGraphNodeTypeMemcpy:
      return not_empty(describe_copy(&parameters.memcpy.copyParams));
    case cudaGraphNodeTypeMemset: {
      const auto fill = std::bit_cast<cudaMemsetParams>(parameters.memset);
      return not_empty(describe_fill(&fill));
    }
    case cudaGraphNodeTypeHost:
      return describe_host_call(&parameters.host);
    case cudaGraphNodeTypeGraph:
      return parameters.graph.ownership == cudaGraphChildGraphOwnershipMove
                 ? describe_moved_child(parameters.graph.graph)
                 : describe_child(parameters.graph.graph);
    case cudaGraphNodeTypeEmpty:
      return Nothing{};
    case cudaGraphNodeTypeWaitEvent:
      return describe_event<EventWait>(parameters.eventWait.event);
    case cudaGraphNodeTypeEventRecord:
      return describe_event<EventRecord>(parameters.eventRecord.event);
    case cudaGraphNodeTypeMemAlloc:
      return describe_allocation(&parameters.alloc);
    case cudaGraphNodeTypeMemFree:
      return Free{parameters.free.dptr};
    case cudaGraphNodeTypeConditional:
      return describe_conditional(parameters.conditional);
    default:
      return cudaErrorInvalidValue;
  }
}

/// Only these can be replaced once their node is there.
Described describe_change(cudaGraphNodeParams* parameters) {
  if (parameters == nullptr) {
    return cudaErrorInvalidValue;
  }
  if (parameters->type == cudaGraphNodeTypeGraph) {
    return describe_child(parameters->graph.graph);
  }
  if (parameters->type >= cudaGraphNodeTypeMemAlloc) {
    return cudaErrorNotSupported;
  }
  return describe(*parameters);
}

cudaError_t add(cudaGraphNode_t* node, cudaGraph_t graph, const Dependencies& dependencies,
                Described described) {
  return with_context([&] {
    return described.status != cudaSuccess
               ? described.status
               : add_node(node, graph, dependencies, std::move(described.work));
  });
}

/// What a node has after its parameters are set. A kernel's attributes are not among those.
Work replacing(const Work& old, Work work) {
  if (old.as<KernelLaunch>() != nullptr && work.as<KernelLaunch>() != nullptr) {
    work.as<KernelLaunch>()->attributes = old.as<KernelLaunch>()->attributes;
  }
  return kept(std::move(work));
}

cudaError_t set(cudaGraphNode_t node, Described described) {
  return with_existing(node, [&] {
    if (described.status != cudaSuccess) {
      return described.status;
    }
    if (type_of(described.work) != type_of(node->work)) {
      return cudaErrorInvalidValue;
    }
    node->work = replacing(node->work, std::move(described.work));
    return cudaSuccess;
  });
}

cudaError_t set_in(cudaGraphExec_t executable, cudaGraphNode_t node, Described described) {
  return with_clone_of(node, executable, [&](CUgraphNode_st& clone) {
    return described.status != cudaSuccess
               ? described.status
               : update_node(clone, replacing(clone.work, std::move(described.work)));
  });
}

template <typename Action, typename Body>
cudaError_t with_action(cudaGraphNode_t node, Body body) {
  return with_existing(node, [&] {
    if (auto* const action = node->work.as<Action>()) {
      return body(*action);
    }
    // The runtime does not know a library's kernels on a GPU either, and programs test for this.
    const bool is_library =
        std::is_same_v<Action, KernelLaunch> && node->work.as<LibraryCall>() != nullptr;
    return is_library ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidValue;
  });
}

cudaPitchedPtr pitched_pointer(const Rows& rows, cudaExtent size) {
  return {rows.start, rows.pitch, size.width, size.height};
}

}  // namespace

// Any type

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph,
                             const cudaGraphNode_t* dependencies, const cudaGraphEdgeData* edges,
                             size_t count, cudaGraphNodeParams* parameters) {
  if (parameters == nullptr ||
      (parameters->type == cudaGraphNodeTypeGraph && parameters->graph.graph == graph &&
       parameters->graph.ownership == cudaGraphChildGraphOwnershipMove)) {
    return record(cudaErrorInvalidValue);
  }
  const cudaError_t status = add(node, graph, {dependencies, count, edges}, describe(*parameters));
  if (status != cudaSuccess) {
    return status;
  }
  if (const auto* const conditional = (*node)->work.as<Conditional>()) {
    conditional->condition->has_node = true;
    parameters->conditional.phGraph_out =
        const_cast<cudaGraph_t*>(conditional->graphs.all().data());
  } else if (const auto* const child = (*node)->work.as<ChildGraph>()) {
    // If the graph was moved, it is no longer the program's to destroy.
    Handles<CUgraph_st>::destroy(child->graphs.all()[0]);
  }
  return cudaSuccess;
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* parameters) {
  return set(node, describe_change(parameters));
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                       cudaGraphNodeParams* parameters) {
  return set_in(executable, node, describe_change(parameters));
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                  const cudaGraphNode_t* dependencies, size_t count) {
  return add(node, graph, {dependencies, count}, Nothing{});
}

// Kernels

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* dependencies, size_t count,
                                   const cudaKernelNodeParams* parameters) {
  return add(node, graph, {dependencies, count}, describe_kernel(parameters));
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const cudaKernelNodeParams* parameters) {
  return set(node, describe_kernel(parameters));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* parameters) {
  return set_in(executable, node, describe_kernel(parameters));
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* parameters) {
  return with_action<KernelLaunch>(node, [&](const KernelLaunch& launch) {
    return give(parameters,
                cudaKernelNodeParams{const_cast<void*>(launch.kernel->function), launch.grid,
                                     launch.block, static_cast<unsigned>(launch.shared_bytes),
                                     launch.arguments.values(), nullptr});
  });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID attribute,
                                            const cudaKernelNodeAttrValue* value) {
  return with_action<KernelLaunch>(node, [&](KernelLaunch& launch) {
    const cudaError_t status =
        value != nullptr ? check_launch_attribute(attribute, *value) : cudaErrorInvalidValue;
    if (status != cudaSuccess) {
      return status;
    }
    KernelLaunch changed = launch;
    changed.attributes.set(attribute, *value);
    const cudaError_t fits = describe_launch(KernelLaunch(changed)).status;
    return fits != cudaSuccess ? fits : give(&launch.attributes, changed.attributes);
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID attribute,
                                            cudaKernelNodeAttrValue* value) {
  return with_action<KernelLaunch>(node, [&](const KernelLaunch& launch) {
    return give(value, launch.attributes.get(attribute));
  });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return with_action<KernelLaunch>(to, [&](KernelLaunch& target) {
    return with_action<KernelLaunch>(from, [&](const KernelLaunch& source) {
      return give(&target.attributes, source.attributes);
    });
  });
}

// Copies

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* dependencies, size_t count,
                                   const cudaMemcpy3DParms* parameters) {
  return add(node, graph, {dependencies, count}, not_empty(describe_copy(parameters)));
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node,
                                         const cudaMemcpy3DParms* parameters) {
  return set(node, not_empty(describe_copy(parameters)));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* parameters) {
  return set_in(executable, node, not_empty(describe_copy(parameters)));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* dependencies, size_t count, void* to,
                                     const void* from, size_t bytes, cudaMemcpyKind kind) {
  return add(node, graph, {dependencies, count}, not_empty(describe_copy(to, from, bytes, kind)));
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from,
                                           size_t bytes, cudaMemcpyKind kind) {
  return set(node, not_empty(describe_copy(to, from, bytes, kind)));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               void* to, const void* from, size_t bytes,
                                               cudaMemcpyKind kind) {
  return set_in(executable, node, not_empty(describe_copy(to, from, bytes, kind)));
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                           const cudaGraphNode_t* dependencies, size_t count,
                                           const void* symbol, const void* from, size_t bytes,
                                           size_t offset, cudaMemcpyKind kind) {
  return add(node, graph, {dependencies, count},
             not_empty(describe_copy_to_symbol(symbol, from, bytes, offset, kind)));
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void* symbol,
                                                 const void* from, size_t bytes, size_t offset,
                                                 cudaMemcpyKind kind) {
  return set(node, not_empty(describe_copy_to_symbol(symbol, from, bytes, offset, kind)));
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable,
                                                     cudaGraphNode_t node, const void* symbol,
                                                     const void* from, size_t bytes, size_t offset,
                                                     cudaMemcpyKind kind) {
  return set_in(executable, node,
                not_empty(describe_copy_to_symbol(symbol, from, bytes, offset, kind)));
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                             const cudaGraphNode_t* dependencies, size_t count,
                                             void* to, const void* symbol, size_t bytes,
                                             size_t offset, cudaMemcpyKind kind) {
  return add(node, graph, {dependencies, count},
             not_empty(describe_copy_from_symbol(to, symbol, bytes, offset, kind)));
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* to,
                                                   const void* symbol, size_t bytes, size_t offset,
                                                   cudaMemcpyKind kind) {
  return set(node, not_empty(describe_copy_from_symbol(to, symbol, bytes, offset, kind)));
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable,
                                                       cudaGraphNode_t node, void* to,
                                                       const void* symbol, size_t bytes,
                                                       size_t offset, cudaMemcpyKind kind) {
  return set_in(executable, node,
                not_empty(describe_copy_from_symbol(to, symbol, bytes, offset, kind)));
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* parameters) {
  return with_action<Copy>(node, [&](const Copy& copy) {
    cudaMemcpy3DParms plain{};
    plain.srcPtr = pitched_pointer(copy.from, copy.size);
    plain.dstPtr = pitched_pointer(copy.to, copy.size);
    plain.extent = copy.size;
    plain.kind = copy.kind;
    return give(parameters, copy.parameters.value_or(plain));
  });
}

// Fills

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* dependencies, size_t count,
                                   const cudaMemsetParams* parameters) {
  return add(node, graph, {dependencies, count}, not_empty(describe_fill(parameters)));
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* parameters) {
  return set(node, not_empty(describe_fill(parameters)));
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemsetParams* parameters) {
  return set_in(executable, node, not_empty(describe_fill(parameters)));
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* parameters) {
  return with_action<Fill>(node, [&](const Fill& fill) {
    return give(parameters,
                cudaMemsetParams{fill.to.start, fill.to.pitch, fill.value, fill.value_bytes,
                                 fill.size.width / fill.value_bytes, fill.size.height});
  });
}

// Host functions

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                 const cudaGraphNode_t* dependencies, size_t count,
                                 const cudaHostNodeParams* parameters) {
  return add(node, graph, {dependencies, count}, describe_host_call(parameters));
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* parameters) {
  return set(node, describe_host_call(parameters));
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const cudaHostNodeParams* parameters) {
  return set_in(executable, node, describe_host_call(parameters));
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* parameters) {
  return with_action<HostCall>(node, [&](const HostCall& call) {
    return give(parameters, cudaHostNodeParams{call.function, call.data});
  });
}

// Child graphs

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                       const cudaGraphNode_t* dependencies, size_t count,
                                       cudaGraph_t child) {
  return add(node, graph, {dependencies, count}, describe_child(child));
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaGraph_t child) {
  return set_in(executable, node, describe_child(child));
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* graph) {
  return with_action<ChildGraph>(
      node, [&](const ChildGraph& child) { return give(graph, child.graphs.all()[0]); });
}

// Events

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                        const cudaGraphNode_t* dependencies, size_t count,
                                        cudaEvent_t event) {
  return add(node, graph, {dependencies, count}, describe_event<EventRecord>(event));
}

cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return set(node, describe_event<EventRecord>(event));
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaEvent_t event) {
  return set_in(executable, node, describe_event<EventRecord>(event));
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return with_action<EventRecord>(
      node, [&](const EventRecord& action) { return give(event, action.event.get()); });
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                      const cudaGraphNode_t* dependencies, size_t count,
                                      cudaEvent_t event) {
  return add(node, graph, {dependencies, count}, describe_event<EventWait>(event));
}

cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return set(node, describe_event<EventWait>(event));
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               cudaEvent_t event) {
  return set_in(executable, node, describe_event<EventWait>(event));
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return with_action<EventWait>(
      node, [&](const EventWait& action) { return give(event, action.event.get()); });
}

// Memory

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* dependencies, size_t count,
                                     cudaMemAllocNodeParams* parameters) {
  return add(node, graph, {dependencies, count}, describe_allocation(parameters));
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           cudaMemAllocNodeParams* parameters) {
  return with_action<Allocate>(node, [&](const Allocate& allocation) {
    cudaMemAllocNodeParams answer{};
    answer.poolProps.allocType = cudaMemAllocationTypePinned;
    answer.poolProps.location = {cudaMemLocationTypeDevice, 0};
    answer.bytesize = allocation.bytes;
    answer.dptr = allocation.memory->start;
    return give(parameters, answer);
  });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                    const cudaGraphNode_t* dependencies, size_t count,
                                    void* memory) {
  return add(node, graph, {dependencies, count}, Free{memory});
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void* address_of_pointer) {
  return with_action<Free>(node, [&](const Free& freeing) {
    return give(static_cast<void**>(address_of_pointer), freeing.address);
  });
}
