// A graph as a whole: its nodes and edges, and the objects that it keeps alive.
#include <cstdio>

#include "runtime/graph.hpp"

using namespace cuweld::emulator;

/// It lives while the program or a graph has a reference to it.
// NOLINTNEXTLINE(misc-multiple-inheritance): both bases only help to find it from a handle.
struct CUuserObject_st : Tracked<CUuserObject_st>, std::enable_shared_from_this<CUuserObject_st> {
  CUuserObject_st(void* object, cudaHostFn_t destructor) : data(object), destroy(destructor) {}
  ~CUuserObject_st() { destroy(data); }

  void* const data;
  const cudaHostFn_t destroy;
  std::atomic<unsigned long long> references_of_program = 0;
};

namespace {

/// Fills an array of the program's, or only tells the count if there is none.
template <typename T>
cudaError_t give_list(T* array, size_t* count, const std::vector<T>& items) {
  if (count == nullptr) {
    return cudaErrorInvalidValue;
  }
  for (size_t i = 0; array != nullptr && i < *count; ++i) {
    array[i] = i < items.size() ? items[i] : T{};
  }
  *count = array != nullptr ? std::min(*count, items.size()) : items.size();
  return cudaSuccess;
}

struct EdgeList {
  std::vector<cudaGraphNode_t> from;
  std::vector<cudaGraphNode_t> to;
  std::vector<cudaGraphEdgeData> data;

  void add(const Edge& edge, cudaGraphNode_t dependent) {
    from.push_back(edge.from);
    to.push_back(dependent);
    data.push_back(edge.data);
  }

  cudaError_t give_to(cudaGraphNode_t* froms, cudaGraphNode_t* tos, cudaGraphEdgeData* edges,
                      size_t* count) const {
    const auto is_special = [](const cudaGraphEdgeData& edge) {
      return (edge.from_port | edge.to_port | edge.type) != 0;
    };
    if (count == nullptr) {
      return cudaErrorInvalidValue;
    }
    if (froms == nullptr && tos == nullptr) {
      return give(count, data.size());
    }
    if (edges == nullptr && std::ranges::any_of(data, is_special)) {
      return cudaErrorLossyQuery;
    }
    std::array room{*count, *count, *count};
    give_list(froms, &room.at(0), from);
    give_list(tos, &room.at(1), to);
    give_list(edges, &room.at(2), data);
    return give(count, std::min(*count, data.size()));
  }
};

bool is_edge(cudaGraphNode_t from, cudaGraphNode_t to) {
  return std::ranges::find(to->dependencies, from, &Edge::from) != to->dependencies.end();
}

/// Whether each pair is two nodes of the graph, which are joined or not as `are_joined` says.
bool are_pairs(const CUgraph_st& graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
               size_t count, bool are_joined) {
  if (count > 0 && (from == nullptr || to == nullptr)) {
    return false;
  }
  std::set<std::array<cudaGraphNode_t, 2>> seen;
  for (size_t i = 0; i < count; ++i) {
    const std::array pair{from[i], to[i]};
    if (!Dependencies{pair.data(), pair.size()}.are_in(graph) || !seen.insert(pair).second ||
        is_edge(from[i], to[i]) != are_joined) {
      return false;
    }
  }
  return true;
}

std::string label_of(const Work& work) {
  constexpr std::array<const char*, cudaGraphNodeTypeCount> names = {
      "KERNEL",       "MEMCPY", "MEMSET", "HOST",      "GRAPH",    "EMPTY", "EVENT_WAIT",
      "EVENT_RECORD", "",       "",       "MEM_ALLOC", "MEM_FREE", "",      "CONDITIONAL"};
  if (const auto* const launch = work.as<KernelLaunch>()) {
    return launch->kernel->name;
  }
  const auto* const call = work.as<LibraryCall>();
  return call != nullptr ? call->name : names.at(type_of(work));
}

/// In the language of Graphviz.
std::string drawing_of(const CUgraph_st& graph) {
  const auto name_of = [](const CUgraphNode_st& node) { return "node_" + std::to_string(node.id); };
  std::string text = "subgraph cluster_" + std::to_string(graph.id) + " {\n";
  for (const auto& node : graph.nodes) {
    text += name_of(*node) + " [label=\"" + label_of(node->work) + "\"];\n";
    for (const Edge& edge : node->dependencies) {
      text += name_of(*edge.from) + " -> " + name_of(*node) + ";\n";
    }
    for (const CUgraph_st* const inner : graphs_in(node->work)) {
      text += drawing_of(*inner);
    }
  }
  return text + "}\n";
}

bool is_reference_count(unsigned count) { return count > 0 && count <= INT_MAX; }

}  // namespace

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return with_context([&] {
    return graph != nullptr && flags == 0 ? give(graph, Handles<CUgraph_st>::create())
                                          : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return with_context([&] { return valid_if(Handles<CUgraph_st>::destroy(graph)); });
}

cudaError_t cudaGraphClone(cudaGraph_t* copy, cudaGraph_t graph) {
  return with_existing(graph, [&] {
    if (!can_be_copied(*graph)) {
      return cudaErrorNotSupported;
    }
    return copy != nullptr ? give(copy, Handles<CUgraph_st>::adopt(clone(*graph)))
                           : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* found, cudaGraphNode_t original,
                                     cudaGraph_t copy) {
  give(found, nullptr);
  return with_existing(copy, [&] {
    if (!CUgraphNode_st::exists(original)) {
      return cudaErrorInvalidValue;
    }
    const auto twin = std::ranges::find(copy->nodes, original->id, &CUgraphNode_st::original);
    return twin != copy->nodes.end() ? give(found, twin->get()) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return with_existing(node, [&] { return give(type, type_of(node->work)); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return with_existing(graph, [&] {
    std::vector<cudaGraphNode_t> all;
    all.reserve(graph->nodes.size());
    for (const auto& node : graph->nodes) {
      all.push_back(node.get());
    }
    return give_list(nodes, count, all);
  });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return with_existing(graph, [&] {
    std::vector<cudaGraphNode_t> roots;
    for (const auto& node : graph->nodes) {
      if (node->dependencies.empty()) {
        roots.push_back(node.get());
      }
    }
    return give_list(nodes, count, roots);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              cudaGraphEdgeData* edges, size_t* count) {
  return with_existing(graph, [&] {
    EdgeList list;
    for (const auto& node : graph->nodes) {
      for (const Edge& edge : node->dependencies) {
        list.add(edge, node.get());
      }
    }
    return list.give_to(from, to, edges, count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* dependencies,
                                         cudaGraphEdgeData* edges, size_t* count) {
  return with_existing(node, [&] {
    EdgeList list;
    for (const Edge& edge : node->dependencies) {
      list.add(edge, node);
    }
    return list.give_to(dependencies, nullptr, edges, count);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* dependents,
                                           cudaGraphEdgeData* edges, size_t* count) {
  return with_existing(node, [&] {
    EdgeList list;
    for (CUgraphNode_st* const dependent : node->dependents) {
      list.add(*std::ranges::find(dependent->dependencies, node, &Edge::from), dependent);
    }
    return list.give_to(nullptr, dependents, edges, count);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, const cudaGraphEdgeData* edges,
                                     size_t count) {
  return with_existing(graph, [&] {
    if (!are_pairs(*graph, from, to, count, false)) {
      return cudaErrorInvalidValue;
    }
    for (size_t i = 0; i < count; ++i) {
      connect(*from[i], *to[i], Dependencies{from, count, edges}.edge(i));
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* /*edges*/, size_t count) {
  return with_existing(graph, [&] {
    if (!are_pairs(*graph, from, to, count, true)) {
      return cudaErrorInvalidValue;
    }
    if (has_memory_nodes(*graph)) {
      return cudaErrorNotSupported;
    }
    for (size_t i = 0; i < count; ++i) {
      disconnect(*from[i], *to[i]);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return with_existing(node, [&] {
    if (has_memory_nodes(*node->graph)) {
      return cudaErrorNotSupported;
    }
    while (!node->dependencies.empty()) {
      disconnect(*node->dependencies.back().from, *node);
    }
    while (!node->dependents.empty()) {
      disconnect(*node, *node->dependents.back());
    }
    auto& nodes = node->graph->nodes;
    nodes.erase(std::ranges::find(nodes, node, &std::unique_ptr<CUgraphNode_st>::get));
    return cudaSuccess;
  });
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* handle, cudaGraph_t graph,
                                             unsigned first_value, unsigned flags) {
  return with_existing(graph, [&] {
    if (handle == nullptr || flags > cudaGraphCondAssignDefault) {
      return cudaErrorInvalidValue;
    }
    Condition& condition = *graph->conditions.emplace_back(std::make_shared<Condition>());
    if (flags == cudaGraphCondAssignDefault) {
      condition.first_value = first_value;
    }
    return give(handle, reinterpret_cast<std::uintptr_t>(&condition));
  });
}

// The flags ask for more detail in the labels.
cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned /*flags*/) {
  return with_existing(graph, [&] {
    std::FILE* const file = path != nullptr ? std::fopen(path, "w") : nullptr;
    if (file == nullptr) {
      return path == nullptr ? cudaErrorInvalidValue : cudaErrorOperatingSystem;
    }
    const bool is_written =
        std::fprintf(file, "digraph dot {\n%s}\n", drawing_of(*graph).c_str()) > 0;
    return valid_if(std::fclose(file) == 0 && is_written, cudaErrorOperatingSystem);
  });
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, void* data, cudaHostFn_t destroy,
                                 unsigned count, unsigned flags) {
  if (object == nullptr || destroy == nullptr || !is_reference_count(count) ||
      flags != cudaUserObjectNoDestructorSync) {
    return record(cudaErrorInvalidValue);
  }
  *object = Handles<CUuserObject_st>::create(data, destroy);
  (*object)->references_of_program = count;
  return cudaSuccess;
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
  return with_existing(object, [&] {
    if (!is_reference_count(count)) {
      return cudaErrorInvalidValue;
    }
    Handles<CUuserObject_st>::adopt(object->shared_from_this());
    object->references_of_program += count;
    return cudaSuccess;
  });
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) {
  return with_existing(object, [&] {
    if (!is_reference_count(count) || count > object->references_of_program) {
      return cudaErrorInvalidValue;
    }
    if (object->references_of_program.fetch_sub(count) == count) {
      Handles<CUuserObject_st>::destroy(object);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count,
                                      unsigned flags) {
  return with_existing(object, [&] {
    if (!CUgraph_st::exists(graph) || !is_reference_count(count) ||
        flags > cudaGraphUserObjectMove) {
      return cudaErrorInvalidValue;
    }
    graph->user_objects[object->shared_from_this()] += count;
    return flags == cudaGraphUserObjectMove ? cudaUserObjectRelease(object, count) : cudaSuccess;
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count) {
  return with_existing(object, [&] {
    if (!CUgraph_st::exists(graph) || !is_reference_count(count)) {
      return cudaErrorInvalidValue;
    }
    const auto held = graph->user_objects.find(object->shared_from_this());
    if (held == graph->user_objects.end() || held->second < count) {
      return cudaErrorInvalidValue;
    }
    held->second -= count;
    if (held->second == 0) {
      graph->user_objects.erase(held);
    }
    return cudaSuccess;
  });
}
