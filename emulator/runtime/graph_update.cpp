// Changes the work of an executable graph, whose shape stays as it is.
#include "runtime/executable.hpp"

namespace cuweld::emulator {
namespace {

cudaGraphExecUpdateResult compare_parameters(const Work& old, const Work& wanted) {
  if (type_of(old) != type_of(wanted)) {
    return cudaGraphExecUpdateErrorNodeTypeChanged;
  }
  const auto* const launch = old.as<KernelLaunch>();
  const auto* const new_launch = wanted.as<KernelLaunch>();
  if (launch != nullptr && new_launch != nullptr &&
      launch->is_cooperative() != new_launch->is_cooperative()) {
    return cudaGraphExecUpdateErrorAttributesChanged;
  }
  if (const auto* const allocation = old.as<Allocate>();
      allocation != nullptr && allocation->bytes != wanted.as<Allocate>()->bytes) {
    return cudaGraphExecUpdateError;
  }
  bool is_allowed = true;
  if (const auto* const fill = old.as<Fill>()) {
    const cudaExtent size = wanted.as<Fill>()->size;
    is_allowed =
        fill->size.height == size.height && (size.height == 1 || fill->size.width == size.width);
  } else if (const auto* const conditional = old.as<Conditional>()) {
    is_allowed = conditional->type == wanted.as<Conditional>()->type &&
                 graphs_in(old).size() == graphs_in(wanted).size();
  }
  return is_allowed ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorParametersChanged;
}

/// The nodes that nothing depends on, in the order in which they were added.
std::vector<cudaGraphNode_t> exits_of(const CUgraph_st& graph) {
  std::vector<cudaGraphNode_t> exits;
  for (const auto& node : graph.nodes) {
    if (node->dependents.empty()) {
      exits.push_back(node.get());
    }
  }
  std::ranges::sort(exits, {}, &CUgraphNode_st::id);
  return exits;
}

/// Finds out what each node would become, and changes nothing until all is known to be allowed.
class Update {
 public:
  /// These return false at the first difference that is not allowed, which `outcome` then has.
  bool plan(CUgraphNode_st& node, const Work& work, cudaGraphNode_t source);
  bool plan(CUgraph_st& graph, const CUgraph_st& source);
  void apply() const;

  cudaGraphExecUpdateResultInfo outcome{};

 private:
  bool fail(cudaGraphExecUpdateResult result, cudaGraphNode_t node = nullptr,
            cudaGraphNode_t from = nullptr) {
    outcome = {result, node, from};
    return false;
  }

  std::vector<std::pair<CUgraphNode_st*, const Work*>> nodes_;
  std::vector<std::pair<CUgraph_st*, const CUgraph_st*>> graphs_;
};

bool Update::plan(CUgraphNode_st& node, const Work& work, cudaGraphNode_t source) {
  if (const cudaGraphExecUpdateResult result = compare_parameters(node.work, work);
      result != cudaGraphExecUpdateSuccess) {
    return fail(result, source);
  }
  nodes_.emplace_back(&node, &work);
  for (std::size_t i = 0; i < graphs_in(work).size(); ++i) {
    if (!plan(*graphs_in(node.work)[i], *graphs_in(work)[i])) {
      return false;
    }
  }
  return true;
}

// As in CUDA, exits are paired by their order, and then the dependencies of each pair by theirs.
bool Update::plan(CUgraph_st& graph, const CUgraph_st& source) {
  const std::vector<cudaGraphNode_t> exits = exits_of(graph);
  std::vector<cudaGraphNode_t> unvisited = exits_of(source);
  if (graph.nodes.size() != source.nodes.size() || unvisited.empty() != exits.empty()) {
    return fail(cudaGraphExecUpdateErrorTopologyChanged);
  }
  if (exits.size() != unvisited.size()) {
    return fail(cudaGraphExecUpdateErrorTopologyChanged, unvisited.back());
  }
  std::unordered_map<cudaGraphNode_t, cudaGraphNode_t> partners;
  for (std::size_t i = 0; i < exits.size(); ++i) {
    partners[unvisited[i]] = exits[i];
  }
  while (!unvisited.empty()) {
    CUgraphNode_st* const wanted = unvisited.back();
    CUgraphNode_st& node = *partners[wanted];
    unvisited.pop_back();
    if (node.dependencies.size() != wanted->dependencies.size()) {
      return fail(cudaGraphExecUpdateErrorTopologyChanged, wanted);
    }
    for (std::size_t i = 0; i < node.dependencies.size(); ++i) {
      const auto [pair, is_new] =
          partners.emplace(wanted->dependencies[i].from, node.dependencies[i].from);
      if (pair->second != node.dependencies[i].from) {
        return fail(cudaGraphExecUpdateErrorTopologyChanged, wanted, pair->first);
      }
      if (is_new) {
        unvisited.push_back(pair->first);
      }
    }
    if (!plan(node, wanted->work, wanted)) {
      return false;
    }
  }
  graphs_.emplace_back(&graph, &source);
  return true;
}

void Update::apply() const {
  for (const auto& [node, work] : nodes_) {
    // Inner graphs stay, as their nodes are in the list themselves.
    if (auto* const conditional = node->work.as<Conditional>()) {
      conditional->condition = work->as<Conditional>()->condition;
    } else if (node->work.as<ChildGraph>() == nullptr) {
      node->work = *work;
    }
  }
  for (const auto& [graph, source] : graphs_) {
    graph->user_objects = source->user_objects;
  }
}

}  // namespace

cudaError_t update_node(CUgraphNode_st& node, const Work& work) {
  Update update;
  if (!update.plan(node, work, nullptr)) {
    return cudaErrorInvalidValue;
  }
  update.apply();
  return cudaSuccess;
}

}  // namespace cuweld::emulator

using namespace cuweld::emulator;

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* outcome) {
  give(outcome, cudaGraphExecUpdateResultInfo{cudaGraphExecUpdateError, nullptr, nullptr});
  return with_executable(executable, [&] {
    if (outcome == nullptr || !CUgraph_st::exists(graph)) {
      return cudaErrorInvalidValue;
    }
    Update update;
    const bool is_allowed = update.plan(*executable->graph, *graph);
    if (is_allowed) {
      update.apply();
    }
    *outcome = update.outcome;
    return valid_if(is_allowed, cudaErrorGraphExecUpdateFailure);
  });
}
