#include "runtime/work.hpp"

#include <cstring>

#include "runtime/children.hpp"
#include "runtime/copies.hpp"
#include "runtime/executable.hpp"
#include "runtime/float_environment.hpp"
#include "runtime/graph_memory.hpp"
#include "runtime/pools.hpp"
#include "runtime/streams.hpp"

namespace cuweld::emulator {
namespace {

void perform(const Nothing& /*nothing*/, checker::Step /*step*/) {}

void perform(const HostCall& call, checker::Step step) {
  if constexpr (checker::is_on) {
    checker::host_waits(step.progress);
  }
  wait_for_device();
  call.function(call.data);
}

void perform(const LibraryCall& call, checker::Step step) {
  const checker::CheckedOperation operation(step, call.name);
  const DeviceFloatEnvironment floats;
  call.body();
}

void perform(const EventRecord& record, checker::Step step) {
  record.event->time = std::chrono::steady_clock::now();
  record.event->progress = step.progress;
}

void perform(const EventWait& wait, checker::Step step) {
  step.progress.join(wait.event->progress);
}

/// After a kernel's fault the device does no more. Memory is still allocated and freed, since the
/// host counts on that until it hears of the fault.
struct Performer {
  checker::Step step;

  template <typename Action>
  cudaError_t operator()(const Action& action) const {
    if (!has_kernel_fault()) {
      perform(action, step);
    }
    return cudaSuccess;
  }

  cudaError_t operator()(const Allocate& allocation) const {
    if (allocation.memory != nullptr) {
      return allocation.memory->allocate(allocation.bytes);
    }
    return allocate_from_pool(allocation.pool, allocation.result, allocation.bytes);
  }

  cudaError_t operator()(const Free& freeing) const {
    if constexpr (checker::is_on) {
      checker::frees_in_order(freeing.address, step);
    }
    return valid_if(free_device_memory(freeing.address));
  }
};

}  // namespace

Arguments::Arguments(const Arguments& other) : kernel_(other.kernel_) {
  const std::size_t alignment = kernel_->argument_alignment;
  const auto padded = [&](std::size_t bytes) { return bytes + -bytes % alignment; };
  std::size_t count = 0;
  std::size_t room = alignment;
  for (; kernel_->argument_bytes[count] != 0; ++count) {
    room += padded(kernel_->argument_bytes[count]);
  }
  own_bytes_.resize(room);
  char* next = own_bytes_.data() + -reinterpret_cast<std::uintptr_t>(own_bytes_.data()) % alignment;
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(next, other.values_[i], kernel_->argument_bytes[i]);
    own_addresses_.push_back(next);
    next += padded(kernel_->argument_bytes[i]);
  }
  values_ = own_addresses_.data();
}

Work kept(Work work) {
  if (auto* const launch = work.as<KernelLaunch>()) {
    // A kernel's reports name its own lines, so it needs no place.
    launch->arguments = Arguments(launch->arguments);
  } else if constexpr (checker::is_on) {
    work.place = checker::place_in_program();
  }
  return work;
}

cudaError_t run(const Work& work, checker::Progress& progress) {
  return std::visit(Performer{{progress, work.place}}, work.action);
}

}  // namespace cuweld::emulator
