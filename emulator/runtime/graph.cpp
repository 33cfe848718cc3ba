#include "runtime/graph.hpp"

#include <unordered_map>

#include "runtime/graph_memory.hpp"

namespace cuweld::emulator {
namespace {

struct NodeType {
  cudaGraphNodeType operator()(const Nothing& /*work*/) const { return cudaGraphNodeTypeEmpty; }
  cudaGraphNodeType operator()(const KernelLaunch& /*work*/) const {
    return cudaGraphNodeTypeKernel;
  }
  cudaGraphNodeType operator()(const LibraryCall& /*work*/) const {
    return cudaGraphNodeTypeKernel;
  }
  cudaGraphNodeType operator()(const Copy& /*work*/) const { return cudaGraphNodeTypeMemcpy; }
  cudaGraphNodeType operator()(const Fill& /*work*/) const { return cudaGraphNodeTypeMemset; }
  cudaGraphNodeType operator()(const HostCall& /*work*/) const { return cudaGraphNodeTypeHost; }
  cudaGraphNodeType operator()(const EventRecord& /*work*/) const {
    return cudaGraphNodeTypeEventRecord;
  }
  cudaGraphNodeType operator()(const EventWait& /*work*/) const {
    return cudaGraphNodeTypeWaitEvent;
  }
  cudaGraphNodeType operator()(const Allocate& /*work*/) const { return cudaGraphNodeTypeMemAlloc; }
  cudaGraphNodeType operator()(const Free& /*work*/) const { return cudaGraphNodeTypeMemFree; }
  cudaGraphNodeType operator()(const ChildGraph& /*work*/) const { return cudaGraphNodeTypeGraph; }
  cudaGraphNodeType operator()(const Conditional& /*work*/) const {
    return cudaGraphNodeTypeConditional;
  }
};

}  // namespace

Condition* find_condition(cudaGraphConditionalHandle handle) {
  auto* const condition =
      reinterpret_cast<Condition*>(handle);  // NOLINT(performance-no-int-to-ptr)
  return Condition::exists(condition) ? condition : nullptr;
}

InnerGraphs::InnerGraphs(const InnerGraphs& other) {
  for (const CUgraph_st* const graph : other.all()) {
    add(clone(*graph));
  }
}

void InnerGraphs::add(std::shared_ptr<CUgraph_st> graph) {
  handles_.push_back(graph.get());
  owned_.push_back(std::move(graph));
}

bool Dependencies::are_in(const CUgraph_st& graph) const {
  if (count > 0 && nodes == nullptr) {
    return false;
  }
  std::set<cudaGraphNode_t> seen;
  return std::ranges::all_of(std::span(nodes, count), [&](cudaGraphNode_t node) {
    return CUgraphNode_st::exists(node) && node->graph == &graph && seen.insert(node).second;
  });
}

cudaError_t add_node(cudaGraphNode_t* node, cudaGraph_t graph, const Dependencies& dependencies,
                     Work work) {
  if (node == nullptr || !CUgraph_st::exists(graph) || !dependencies.are_in(*graph)) {
    return cudaErrorInvalidValue;
  }
  auto added = std::make_unique<CUgraphNode_st>(*graph, kept(std::move(work)));
  if (const cudaError_t status = settle_memory(*added, dependencies); status != cudaSuccess) {
    return status;
  }
  for (std::size_t i = 0; i < dependencies.count; ++i) {
    connect(*dependencies.nodes[i], *added, dependencies.edge(i));
  }
  *node = graph->nodes.emplace_back(std::move(added)).get();
  return cudaSuccess;
}

void connect(CUgraphNode_st& from, CUgraphNode_st& to, cudaGraphEdgeData data) {
  to.dependencies.push_back({&from, data});
  from.dependents.push_back(&to);
}

void disconnect(CUgraphNode_st& from, CUgraphNode_st& to) {
  std::erase_if(to.dependencies, [&](const Edge& edge) { return edge.from == &from; });
  std::erase(from.dependents, &to);
}

std::set<cudaGraphNode_t> with_ancestors(const Dependencies& nodes) {
  std::vector<cudaGraphNode_t> unvisited(nodes.nodes, nodes.nodes + nodes.count);
  std::set<cudaGraphNode_t> reached(unvisited.begin(), unvisited.end());
  while (!unvisited.empty()) {
    const CUgraphNode_st* const node = unvisited.back();
    unvisited.pop_back();
    for (const Edge& edge : node->dependencies) {
      if (reached.insert(edge.from).second) {
        unvisited.push_back(edge.from);
      }
    }
  }
  return reached;
}

std::shared_ptr<CUgraph_st> clone(const CUgraph_st& graph) {
  auto copy = std::make_shared<CUgraph_st>();
  copy->conditions = graph.conditions;
  copy->user_objects = graph.user_objects;
  copy->is_conditional_body = graph.is_conditional_body;
  std::unordered_map<cudaGraphNode_t, cudaGraphNode_t> twins;
  for (const auto& node : graph.nodes) {
    copy->nodes.push_back(std::make_unique<CUgraphNode_st>(*copy, node->work));
    copy->nodes.back()->original = node->id;
    twins[node.get()] = copy->nodes.back().get();
  }
  for (const auto& node : graph.nodes) {
    for (const Edge& edge : node->dependencies) {
      connect(*twins[edge.from], *twins[node.get()], edge.data);
    }
  }
  return copy;
}

cudaGraphNodeType type_of(const Work& work) { return std::visit(NodeType{}, work.action); }

std::span<const cudaGraph_t> graphs_in(const Work& work) {
  if (const auto* const child = work.as<ChildGraph>()) {
    return child->graphs.all();
  }
  if (const auto* const conditional = work.as<Conditional>()) {
    return conditional->graphs.all();
  }
  return {};
}

void for_each_node(const CUgraph_st& graph, const std::function<void(CUgraphNode_st&)>& visit) {
  for (const auto& node : graph.nodes) {
    visit(*node);
    for (const CUgraph_st* const inner : graphs_in(node->work)) {
      for_each_node(*inner, visit);
    }
  }
}

bool has_memory_nodes(const CUgraph_st& graph) {
  bool has_any = false;
  for_each_node(graph, [&](const CUgraphNode_st& node) {
    has_any = has_any || node.work.as<Allocate>() != nullptr || node.work.as<Free>() != nullptr;
  });
  return has_any;
}

bool can_be_copied(const CUgraph_st& graph) {
  bool has_conditional = false;
  for_each_node(graph, [&](const CUgraphNode_st& node) {
    has_conditional = has_conditional || node.work.as<Conditional>() != nullptr;
  });
  return !has_conditional && !has_memory_nodes(graph);
}

}  // namespace cuweld::emulator
