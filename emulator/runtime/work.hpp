#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "runtime/attributes.hpp"
#include "runtime/checker.hpp"

// Whatever the program asks the device to do is first checked and described as Work. streams.hpp
// then runs it at once, or keeps it: as a node of a graph, or as a child of the running kernel.
namespace cuweld::emulator {

struct Condition;
class GraphMemory;

/// A kernel's arguments. At first they are the caller's, which spares a plain launch any copying.
/// A copy of this object has values of its own.
class Arguments {
 public:
  Arguments(const Kernel& kernel, void** values) : kernel_(&kernel), values_(values) {}
  Arguments(const Arguments& other);
  Arguments(Arguments&&) = default;
  Arguments& operator=(const Arguments& other) { return *this = Arguments(other); }
  Arguments& operator=(Arguments&&) = default;
  ~Arguments() = default;

  /// The address of each.
  [[nodiscard]] void** values() const { return values_; }

 private:
  const Kernel* kernel_;
  void** values_;
  std::vector<void*> own_addresses_;
  std::vector<char> own_bytes_;
};

struct KernelLaunch {
  const Kernel* kernel;
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  Arguments arguments;
  Attributes attributes = {};
  Site site = {};

  [[nodiscard]] bool is_cooperative() const {
    return attributes.get(cudaLaunchAttributeCooperative).cooperative != 0;
  }
};

/// One side of a copy or fill. Every shape is a special case of this.
struct Rows {
  char* start;
  std::size_t pitch;
  std::size_t slice_pitch = 0;

  [[nodiscard]] char* row(std::size_t y, std::size_t z) const {
    return start + z * slice_pitch + y * pitch;
  }
};

struct Copy {
  Rows to;
  Rows from;
  /// Its width counts bytes.
  cudaExtent size;
  cudaMemcpyKind kind;
  /// What the program gave, if it used this form.
  std::optional<cudaMemcpy3DParms> parameters = {};
};

struct Fill {
  Rows to;
  /// Its width counts bytes.
  cudaExtent size;
  unsigned value;
  unsigned value_bytes;
};

struct HostCall {
  cudaHostFn_t function;
  void* data;
};

struct LibraryCall {
  const char* name;
  std::function<void()> body;
};

struct EventRecord {
  std::shared_ptr<CUevent_st> event;
};

struct EventWait {
  std::shared_ptr<CUevent_st> event;
};

struct Allocate {
  std::size_t bytes;
  /// Gets the address: when the work is run, or else when it becomes a node.
  void** result;
  /// A stream takes the memory from a pool, and a node has memory of its own.
  cudaMemPool_t pool = nullptr;
  std::shared_ptr<GraphMemory> memory = {};
};

struct Free {
  void* address;
  /// Only a node has this.
  std::shared_ptr<GraphMemory> memory = {};
};

struct Nothing {};

/// The graphs that a node owns. A copy has clones of them.
class InnerGraphs {
 public:
  InnerGraphs() = default;
  InnerGraphs(const InnerGraphs& other);
  InnerGraphs(InnerGraphs&&) = default;
  InnerGraphs& operator=(const InnerGraphs& other) { return *this = InnerGraphs(other); }
  InnerGraphs& operator=(InnerGraphs&&) = default;
  ~InnerGraphs() = default;

  void add(std::shared_ptr<CUgraph_st> graph);
  [[nodiscard]] std::span<const cudaGraph_t> all() const { return handles_; }

 private:
  std::vector<std::shared_ptr<CUgraph_st>> owned_;
  std::vector<cudaGraph_t> handles_;
};

struct ChildGraph {
  InnerGraphs graphs;
};

struct Conditional {
  std::shared_ptr<Condition> condition;
  cudaGraphConditionalNodeType type;
  InnerGraphs graphs;
};

struct Work {
  std::variant<Nothing, KernelLaunch, Copy, Fill, HostCall, LibraryCall, EventRecord, EventWait,
               Allocate, Free, ChildGraph, Conditional>
      action;
  /// Where the program asked for work that was kept, for the checker's reports.
  checker::PlaceId place = 0;

  /// Null if the action is of another type.
  template <typename Action>
  [[nodiscard]] Action* as() {
    return std::get_if<Action>(&action);
  }
  template <typename Action>
  [[nodiscard]] const Action* as() const {
    return std::get_if<Action>(&action);
  }
};

/// Work that has passed its checks, or the error that they found.
struct Described {
  Described(cudaError_t error) : status(error) {}
  template <typename Action>
  Described(Action action) : work{std::move(action)} {}

  cudaError_t status = cudaSuccess;
  Work work;
};

/// The same work, made fit to outlive the call that asked for it.
Work kept(Work work);

/// Does the work now, after all that `progress` holds, and adds it to that. Only allocating and
/// freeing can fail here: the host hears of a fault when it next waits.
cudaError_t run(const Work& work, checker::Progress& progress);

}  // namespace cuweld::emulator
