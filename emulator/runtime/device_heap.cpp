// malloc and new, as device code has them. driver/c_library.cpp sends the calls here.

#include <mutex>
#include <unordered_map>

#include "runtime/checker.hpp"
#include "runtime/memory.hpp"
#include "runtime/messages.hpp"
#include "runtime/process_wide.hpp"

using namespace cuweld::emulator;

namespace {

/// A virtual destructor may come from a file that no nvcc compiled, and then calls the host's
/// delete. So what `new` makes lies on the host's heap, and only reserves as much of the device's.
struct Reservations {
  std::mutex mutex;
  std::unordered_map<void*, void*> by_object;
};

void* allocate_on_device(size_t bytes) { return memory().allocate(bytes, MemoryKind::device_heap); }

void release_on_device(void* pointer) {
  auto& reservations = process_wide<Reservations>();
  std::unique_lock lock(reservations.mutex);
  const auto reserved = reservations.by_object.extract(pointer);
  lock.unlock();
  if (!reserved.empty()) {
    memory().release(reserved.mapped(), {MemoryKind::device_heap});
    ::operator delete(pointer);
  } else if (pointer != nullptr && !memory().release(pointer, {MemoryKind::device_heap})) {
    say(this_thread_text() + " freed " + to_text(pointer) +
        ", which device code has not allocated");
    trap();
  }
}

}  // namespace

extern "C" {

void* cuweld_malloc(size_t bytes) noexcept {
  return cuweld_on_device ? allocate_on_device(bytes) : std::malloc(bytes);
}

void cuweld_free(void* pointer) noexcept {
  if (cuweld_on_device) {
    release_on_device(pointer);
  } else {
    std::free(pointer);
  }
}

void* cuweld_new(size_t bytes) {
  if (!cuweld_on_device) {
    return ::operator new(bytes);
  }
  void* const reserved = allocate_on_device(std::max<size_t>(bytes, 1));
  // The checker follows only the device's own memory.
  if (reserved == nullptr || checker::is_on) {
    return reserved;
  }
  void* const object = ::operator new(bytes);
  auto& reservations = process_wide<Reservations>();
  const std::scoped_lock lock(reservations.mutex);
  reservations.by_object[object] = reserved;
  return object;
}

void cuweld_delete(void* pointer) noexcept {
  if (cuweld_on_device) {
    release_on_device(pointer);
  } else {
    ::operator delete(pointer);
  }
}
}
