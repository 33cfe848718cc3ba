#pragma once

#include <atomic>
#include <set>

#include "runtime/streams.hpp"

namespace cuweld::emulator {

/// What a cudaGraphConditionalHandle stands for.
// NOLINTNEXTLINE(misc-multiple-inheritance): both bases only help to find it from a handle.
struct Condition : Tracked<Condition>, std::enable_shared_from_this<Condition> {
  Condition() = default;

  std::atomic<unsigned> value = 0;
  /// The value that each launch starts with, if there is one.
  std::optional<unsigned> first_value;
  bool has_node = false;
};

/// Null if the handle is not valid.
Condition* find_condition(cudaGraphConditionalHandle handle);

struct Edge {
  cudaGraphNode_t from;
  /// It can let a kernel start early, which the emulator never does.
  cudaGraphEdgeData data;
};

}  // namespace cuweld::emulator

struct CUgraphNode_st : cuweld::emulator::Tracked<CUgraphNode_st> {
  CUgraphNode_st(CUgraph_st& in, cuweld::emulator::Work what) : graph(&in), work(std::move(what)) {}

  /// Later nodes have higher ones.
  const unsigned long long id = cuweld::emulator::new_id();
  /// The id of the node that this one was cloned from.
  unsigned long long original = 0;
  CUgraph_st* graph;
  cuweld::emulator::Work work;
  std::vector<cuweld::emulator::Edge> dependencies;
  std::vector<cudaGraphNode_t> dependents;

  // These are for the nodes of an executable graph.
  bool is_enabled = true;
  cuweld::emulator::checker::Progress progress;
};

struct CUgraph_st : cuweld::emulator::Tracked<CUgraph_st> {
  CUgraph_st() = default;

  const unsigned long long id = cuweld::emulator::new_id();
  std::vector<std::unique_ptr<CUgraphNode_st>> nodes;
  std::vector<std::shared_ptr<cuweld::emulator::Condition>> conditions;
  /// With the number of references that it holds to each.
  std::map<std::shared_ptr<CUuserObject_st>, unsigned long long> user_objects;
  /// The nodes that free memory which no later node has taken over.
  std::vector<cudaGraphNode_t> frees;
  /// The last executable graph that was made from it.
  std::weak_ptr<CUgraphExec_st> executable;
  bool is_conditional_body = false;
};

namespace cuweld::emulator {

/// A list of nodes, as the program passes one.
struct Dependencies {
  const cudaGraphNode_t* nodes = nullptr;
  std::size_t count = 0;
  /// Null for plain edges.
  const cudaGraphEdgeData* edges = nullptr;

  [[nodiscard]] cudaGraphEdgeData edge(std::size_t i) const {
    return edges != nullptr ? edges[i] : cudaGraphEdgeData{};
  }
  /// Whether each is a node of the graph, and is named once.
  [[nodiscard]] bool are_in(const CUgraph_st& graph) const;
};

/// Checks all that it is given, and keeps the work.
cudaError_t add_node(cudaGraphNode_t* node, cudaGraph_t graph, const Dependencies& dependencies,
                     Work work);

void connect(CUgraphNode_st& from, CUgraphNode_st& to, cudaGraphEdgeData data);
void disconnect(CUgraphNode_st& from, CUgraphNode_st& to);

/// These nodes, and all that come before any of them.
std::set<cudaGraphNode_t> with_ancestors(const Dependencies& nodes);

std::shared_ptr<CUgraph_st> clone(const CUgraph_st& graph);

cudaGraphNodeType type_of(const Work& work);
std::span<const cudaGraph_t> graphs_in(const Work& work);

/// Goes through the nodes of inner graphs too.
void for_each_node(const CUgraph_st& graph, const std::function<void(CUgraphNode_st&)>& visit);

bool has_memory_nodes(const CUgraph_st& graph);
/// Memory nodes and conditions have state, which two graphs cannot share.
bool can_be_copied(const CUgraph_st& graph);

/// Runs the body of a runtime function that takes a graph, or a node.
template <typename T, typename Body>
cudaError_t with_existing(T* handle, Body body) {
  return with_context([&] { return T::exists(handle) ? body() : cudaErrorInvalidValue; });
}

}  // namespace cuweld::emulator
