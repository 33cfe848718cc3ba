#include "runtime/graph_memory.hpp"

#include "runtime/memory.hpp"

namespace cuweld::emulator {
namespace {

struct GraphMemories {
  std::mutex mutex;
  std::map<const void*, std::weak_ptr<GraphMemory>> by_address;
  std::size_t allocated = 0;
  /// As on a GPU, memory stays with the graphs after it is freed, until it is trimmed.
  std::size_t held = 0;
  std::size_t used_at_most = 0;
  std::size_t reserved_at_most = 0;
};

template <typename Body>
auto with_memories(Body body) {
  auto& all = process_wide<GraphMemories>();
  const std::scoped_lock lock(all.mutex);
  return body(all);
}

/// Memory that the graph is sure to have freed before a node with these dependencies can be used
/// again. Without that, a long capture with scratch memory would run out of addresses.
std::shared_ptr<GraphMemory> take_freed(CUgraph_st& graph, const Dependencies& dependencies,
                                        std::size_t bytes) {
  const auto memory_of = [](cudaGraphNode_t node) { return node->work.as<Free>()->memory; };
  const auto is_suitable = [&](cudaGraphNode_t node) {
    return memory_of(node)->owner == graph.id && memory_of(node)->room >= bytes;
  };
  if (std::ranges::none_of(graph.frees, is_suitable)) {
    return nullptr;
  }
  const std::set<cudaGraphNode_t> earlier = with_ancestors(dependencies);
  const auto found = std::ranges::find_if(graph.frees, [&](cudaGraphNode_t node) {
    return is_suitable(node) && earlier.contains(node);
  });
  if (found == graph.frees.end()) {
    return nullptr;
  }
  std::shared_ptr<GraphMemory> freed = memory_of(*found);
  freed->is_freed_by_owner = false;
  graph.frees.erase(found);
  return freed;
}

cudaError_t settle(Allocate& allocation, CUgraph_st& graph, const Dependencies& dependencies) {
  allocation.memory = take_freed(graph, dependencies, allocation.bytes);
  if (allocation.memory == nullptr) {
    char* const start = memory().reserve(allocation.bytes);
    if (start == nullptr) {
      return cudaErrorMemoryAllocation;
    }
    allocation.memory = std::make_shared<GraphMemory>(start, allocation.bytes, graph);
    with_memories([&](GraphMemories& all) { all.by_address[start] = allocation.memory; });
  }
  return give(std::exchange(allocation.result, nullptr), allocation.memory->start);
}

cudaError_t settle(Free& freeing, CUgraphNode_st& node) {
  CUgraph_st& graph = *node.graph;
  freeing.memory = find_graph_memory(freeing.address);
  const auto frees_the_same = [&](cudaGraphNode_t other) {
    return other->work.as<Free>()->memory == freeing.memory;
  };
  if (freeing.memory == nullptr || freeing.memory->is_freed_by_owner ||
      std::ranges::any_of(graph.frees, frees_the_same)) {
    return cudaErrorInvalidValue;
  }
  freeing.memory->is_freed_by_owner = freeing.memory->owner == graph.id;
  graph.frees.push_back(&node);
  return cudaSuccess;
}

}  // namespace

GraphMemory::~GraphMemory() {
  with_memories([&](GraphMemories& all) { all.by_address.erase(start); });
  memory().release(start, {MemoryKind::graph});
}

cudaError_t GraphMemory::allocate(std::size_t bytes) {
  if (is_allocated()) {
    return cudaErrorInvalidValue;
  }
  if (!memory().occupy(start, bytes)) {
    return cudaErrorMemoryAllocation;
  }
  self_ = shared_from_this();
  allocated_bytes_ = bytes;
  with_memories([&](GraphMemories& all) {
    all.allocated += bytes;
    all.held = std::max(all.held, all.allocated);
    all.used_at_most = std::max(all.used_at_most, all.held);
    all.reserved_at_most = std::max(all.reserved_at_most, all.held);
  });
  return cudaSuccess;
}

bool GraphMemory::free() {
  const std::size_t bytes = allocated_bytes_.exchange(0);
  if (bytes == 0) {
    return false;
  }
  const std::shared_ptr<GraphMemory> until_return = std::move(self_);
  memory().vacate(start, bytes);
  with_memories([&](GraphMemories& all) { all.allocated -= bytes; });
  return true;
}

std::shared_ptr<GraphMemory> find_graph_memory(const void* address) {
  return with_memories([&](const GraphMemories& all) {
    const auto found = all.by_address.find(address);
    return found != all.by_address.end() ? found->second.lock() : nullptr;
  });
}

cudaError_t settle_memory(CUgraphNode_st& node, const Dependencies& dependencies) {
  if (auto* const allocation = node.work.as<Allocate>()) {
    return settle(*allocation, *node.graph, dependencies);
  }
  if (auto* const freeing = node.work.as<Free>()) {
    return settle(*freeing, node);
  }
  return cudaSuccess;
}

cudaError_t prepare_memory(const CUgraph_st& sorted_graph, bool frees_first) {
  // Only the first node for each memory depends on what happened before the launch.
  std::set<const GraphMemory*> seen;
  bool is_ready = true;
  for_each_node(sorted_graph, [&](const CUgraphNode_st& node) {
    const auto* const allocation = node.work.as<Allocate>();
    const auto* const freeing = node.work.as<Free>();
    if (allocation != nullptr && seen.insert(allocation->memory.get()).second) {
      if (frees_first) {
        allocation->memory->free();
      }
      is_ready = is_ready && !allocation->memory->is_allocated();
    } else if (freeing != nullptr && seen.insert(freeing->memory.get()).second) {
      is_ready = is_ready && freeing->memory->is_allocated();
    }
  });
  return valid_if(is_ready);
}

}  // namespace cuweld::emulator

using namespace cuweld::emulator;

cudaError_t cudaDeviceGetGraphMemAttribute(int ordinal, cudaGraphMemAttributeType attribute,
                                           void* value) {
  auto* const bytes = static_cast<std::uint64_t*>(value);
  return about_device(ordinal, [&] {
    return with_memories([&](const GraphMemories& all) {
      switch (attribute) {
        case cudaGraphMemAttrUsedMemCurrent:
        case cudaGraphMemAttrReservedMemCurrent:
          return give(bytes, all.held);
        case cudaGraphMemAttrUsedMemHigh:
          return give(bytes, all.used_at_most);
        case cudaGraphMemAttrReservedMemHigh:
          return give(bytes, all.reserved_at_most);
        default:
          return cudaErrorInvalidValue;
      }
    });
  });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int ordinal, cudaGraphMemAttributeType attribute,
                                           void* value) {
  return about_device(ordinal, [&] {
    if (value == nullptr || *static_cast<const std::uint64_t*>(value) != 0) {
      return cudaErrorInvalidValue;
    }
    return with_memories([&](GraphMemories& all) {
      if (attribute == cudaGraphMemAttrUsedMemHigh) {
        return give(&all.used_at_most, all.held);
      }
      return attribute == cudaGraphMemAttrReservedMemHigh ? give(&all.reserved_at_most, all.held)
                                                          : cudaErrorInvalidValue;
    });
  });
}

cudaError_t cudaDeviceGraphMemTrim(int ordinal) {
  return about_device(ordinal, [] {
    with_memories([](GraphMemories& all) { all.held = all.allocated; });
    return cudaSuccess;
  });
}
