#pragma once

#include "runtime/graph.hpp"

namespace cuweld::emulator {

/// The addresses of an allocation node. They are fixed when the node is added, and have memory
/// behind them from the time that it runs until they are freed, which may be after the graph is
/// gone.
class GraphMemory : public std::enable_shared_from_this<GraphMemory> {
 public:
  GraphMemory(char* first, std::size_t bytes, const CUgraph_st& graph)
      : start(first), room(bytes), owner(graph.id) {}
  ~GraphMemory();
  GraphMemory(const GraphMemory&) = delete;
  GraphMemory& operator=(const GraphMemory&) = delete;

  cudaError_t allocate(std::size_t bytes);
  /// False if it is not allocated.
  bool free();
  [[nodiscard]] bool is_allocated() const { return allocated_bytes_ > 0; }

  char* const start;
  const std::size_t room;
  /// The id of the graph with the allocation node.
  const unsigned long long owner;
  bool is_freed_by_owner = false;

 private:
  std::atomic<std::size_t> allocated_bytes_ = 0;
  /// Keeps the addresses while they are allocated.
  std::shared_ptr<GraphMemory> self_;
};

/// Null unless a graph's allocation starts there.
std::shared_ptr<GraphMemory> find_graph_memory(const void* address);

/// For a node that is about to be added: if it allocates or frees, finds the memory that it means.
cudaError_t settle_memory(CUgraphNode_st& node, const Dependencies& dependencies);

/// Fails if a launch would allocate memory that is still allocated, or free some that is not. With
/// `frees_first`, what an earlier launch has left allocated is freed.
cudaError_t prepare_memory(const CUgraph_st& sorted_graph, bool frees_first);

}  // namespace cuweld::emulator
