#include "runtime/children.hpp"

#include <list>

#include "runtime/block.hpp"
#include "runtime/device_library.hpp"
#include "runtime/launches.hpp"
#include "runtime/streams.hpp"

namespace cuweld::emulator {
namespace {

/// A stream in device code. Children run in the order of their launches, which every stream allows,
/// so only the checker has a use for it.
using DeviceStream = checker::Progress;

struct Child {
  Work work;
  /// Null for a tail launch.
  DeviceStream* stream;
};

/// What the threads of one grid have asked of the runtime.
struct Family {
  std::list<Child> children;
  /// These wait for all other children, and for each other.
  std::list<Child> tails;
  std::list<DeviceStream> streams;
  std::map<cudaStream_t, DeviceStream*> created_streams;
  /// Stream 0 is shared by the threads of one block.
  std::map<std::uint64_t, DeviceStream*> block_streams;
  std::map<cudaEvent_t, std::shared_ptr<CUevent_st>> events;
  /// By block and thread.
  std::map<std::pair<std::uint64_t, unsigned>, cudaError_t> errors;
  /// Where the parent was launched.
  checker::Progress* parent_stream = nullptr;
};

struct ParentGrid : Grid {
  std::mutex mutex = {};
  /// Most kernels never need one.
  std::unique_ptr<Family> family = {};
};

template <typename Body>
auto with_family(Body body) {
  auto& grid = static_cast<ParentGrid&>(this_block->grid());
  const std::scoped_lock lock(grid.mutex);
  if (grid.family == nullptr) {
    grid.family = std::make_unique<Family>();
  }
  return body(*grid.family);
}

std::uint64_t block_rank() {
  return blockIdx.x + gridDim.x * (blockIdx.y + std::uint64_t{gridDim.y} * blockIdx.z);
}

/// Null if the handle is not valid.
DeviceStream* find_device_stream(Family& family, cudaStream_t handle) {
  if (handle == cudaStreamFireAndForget) {
    return &family.streams.emplace_back();
  }
  if (handle == nullptr || handle == cudaStreamLegacy || handle == cudaStreamPerThread) {
    DeviceStream*& stream = family.block_streams[block_rank()];
    if (stream == nullptr) {
      stream = &family.streams.emplace_back();
    }
    return stream;
  }
  const auto found = family.created_streams.find(handle);
  return found != family.created_streams.end() ? found->second : nullptr;
}

/// From a kernel that the host launched down to the parent whose children run now. It is kept on
/// the heap, as launches can nest to any depth.
using Ancestors = std::vector<std::unique_ptr<Family>>;

void run_one_grid(const KernelLaunch& work, checker::Step step, Ancestors& ancestors) {
  const Launch launch(work.grid, work.block, work.shared_bytes, nullptr, work.site);
  ParentGrid grid{{*work.kernel, work.arguments.values(), launch, work.is_cooperative(),
                   most_resident_blocks(work)}};
  {
    const checker::CheckedOperation operation(step, &grid);
    run_grid(grid);
    order_device_output();
  }
  if (grid.error != cudaSuccess) {
    set_kernel_fault(grid.error);
  }
  if (grid.family != nullptr) {
    // A child sees all that its parent wrote.
    for (DeviceStream& stream : grid.family->streams) {
      stream = step.progress;
    }
    grid.family->parent_stream = &step.progress;
    ancestors.push_back(std::move(grid.family));
  }
}

/// Empty when the last of the ancestors has none left.
std::optional<Child> take_next_child(Ancestors& ancestors) {
  Family& family = *ancestors.back();
  if (!family.children.empty()) {
    Child child = std::move(family.children.front());
    family.children.pop_front();
    return child;
  }
  for (const DeviceStream& stream : std::exchange(family.streams, {})) {
    family.parent_stream->join(stream);
  }
  std::optional<Child> tail;
  if (!family.tails.empty()) {
    tail = Child{std::move(family.tails.front().work), family.parent_stream};
    family.tails.pop_front();
  }
  // The family goes before its last tail runs, so a kernel can relaunch itself without end.
  if (family.tails.empty()) {
    ancestors.pop_back();
  }
  return tail;
}

}  // namespace

void perform(const KernelLaunch& launch, checker::Step step) {
  Ancestors ancestors;
  run_one_grid(launch, step, ancestors);
  while (!ancestors.empty() && !has_kernel_fault()) {
    const std::optional<Child> child = take_next_child(ancestors);
    if (!child) {
      continue;
    }
    if (const auto* const kernel = child->work.as<KernelLaunch>()) {
      run_one_grid(*kernel, {*child->stream, child->work.place}, ancestors);
    } else {
      run(child->work, *child->stream);
    }
  }
}

cudaError_t queue_child(cudaStream_t stream, Work work) {
  Child child{kept(std::move(work)), nullptr};
  return with_family([&](Family& family) {
    if (stream == cudaStreamTailLaunch) {
      family.tails.push_back(std::move(child));
      return cudaSuccess;
    }
    child.stream = find_device_stream(family, stream);
    if (child.stream == nullptr) {
      return cudaErrorInvalidValue;
    }
    family.children.push_back(std::move(child));
    return cudaSuccess;
  });
}

cudaStream_t create_device_stream() {
  return with_family([](Family& family) {
    DeviceStream* const stream = &family.streams.emplace_back();
    auto* const handle = reinterpret_cast<cudaStream_t>(stream);
    family.created_streams[handle] = stream;
    return handle;
  });
}

cudaEvent_t create_device_event() {
  const auto event = std::make_shared<CUevent_st>();
  with_family([&](Family& family) { family.events[event.get()] = event; });
  return event.get();
}

bool is_device_stream(cudaStream_t stream) {
  return with_family([&](const Family& family) { return family.created_streams.contains(stream); });
}

std::shared_ptr<CUevent_st> find_device_event(cudaEvent_t event) {
  return with_family([&](const Family& family) {
    const auto found = family.events.find(event);
    return found != family.events.end() ? found->second : nullptr;
  });
}

cudaError_t device_thread_error() {
  return with_family([](const Family& family) {
    const auto found = family.errors.find({block_rank(), thread_in_block()});
    return found != family.errors.end() ? found->second : cudaSuccess;
  });
}

void set_device_thread_error(cudaError_t error) {
  with_family([&](Family& family) {
    if (error == cudaSuccess) {
      family.errors.erase({block_rank(), thread_in_block()});
    } else {
      family.errors[{block_rank(), thread_in_block()}] = error;
    }
  });
}

}  // namespace cuweld::emulator
