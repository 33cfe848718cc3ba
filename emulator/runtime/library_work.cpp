#include "runtime/library_work.hpp"

#include "runtime/checker.hpp"
#include "runtime/memory.hpp"
#include "runtime/messages.hpp"
#include "runtime/streams.hpp"

namespace cuweld::emulator {
namespace {

/// Thrown through a library's work, to end it.
struct IllegalAddress {
  const void* address;
};

void touch(const Strided& touched, [[maybe_unused]] bool is_write) {
  if (touched.bytes == 0 || touched.count == 0) {
    return;
  }
  const auto* const first = static_cast<const char*>(touched.start);
  if constexpr (checker::is_on) {
    for (std::size_t run = 0; run < touched.count; ++run) {
      checker::library_touches(first + static_cast<std::ptrdiff_t>(run) * touched.stride,
                               touched.bytes, is_write);
    }
  }
  const char* const last = first + static_cast<std::ptrdiff_t>(touched.count - 1) * touched.stride;
  const char* const lowest = std::min(first, last);
  const std::size_t reach = std::max(first, last) - lowest + touched.bytes;
  // A small overrun stays within the allocation's last granule, where a GPU lets it pass too.
  const std::optional<Allocation> found = memory().find(lowest);
  if (!found || lowest + reach > found->start + Arena::rounded(found->bytes)) {
    throw IllegalAddress{found ? found->start + found->bytes : lowest};
  }
}

}  // namespace

cudaError_t queue_library_work(cudaStream_t stream, const char* name, std::function<void()> work) {
  // Another copy of the runtime may launch the graph that captures this, and could not catch what
  // this copy throws.
  auto until_fault = [name, work = std::move(work)] {
    try {
      work();
    } catch (const IllegalAddress& fault) {
      say(name + (" used the illegal address " + to_text(fault.address)));
      set_kernel_fault(cudaErrorIllegalAddress);
    }
  };
  return submit(stream, LibraryCall{name, std::move(until_fault)});
}

void library_reads(const Strided& memory) { touch(memory, false); }
void library_writes(const Strided& memory) { touch(memory, true); }

}  // namespace cuweld::emulator
