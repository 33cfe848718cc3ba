// Copies of the runtime find each other by an ELF note, which no choice of symbols' visibility
// hides.
#include "runtime/process_wide.hpp"

#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <map>
#include <mutex>
#include <string>

// Only copies that were built from the same source agree on what their objects look like.
#if __has_include("runtime_id.hpp")
#include "runtime_id.hpp"
#else
#define CUWELD_RUNTIME_ID 0
#endif
#define CUWELD_TEXT_OF(value) #value
#define CUWELD_TEXT(value) CUWELD_TEXT_OF(value)

// The note has the form of `Note` below, and points to a word of zeros in its own library.
asm(R"(
  .pushsection .bss
  .balign 8
  .Lcuweld_objects: .zero 8
  .popsection
  .pushsection .note.cuweld, "a", %note
  .balign 4
  .long 7, 4, )" CUWELD_TEXT(CUWELD_RUNTIME_ID) R"(
  .asciz "cuweld"
  .balign 4
  .long .Lcuweld_objects - .
  .popsection
)");

namespace cuweld::emulator {
namespace {

struct Objects {
  std::recursive_mutex mutex;
  std::map<std::string, void*> by_name;
};
using Slot = std::atomic<Objects*>;

struct Note {
  ElfW(Nhdr) header;
  char name[8];  // NOLINT(modernize-avoid-c-arrays)
  std::int32_t distance_to_slot;
};

Slot* slot_in(char* notes, std::size_t bytes) {
  const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
  for (char* at = notes; at + sizeof(Note) <= notes + bytes;) {
    auto& note = *reinterpret_cast<Note*>(at);
    if (note.header.n_type == CUWELD_RUNTIME_ID && std::memcmp(note.name, "cuweld", 7) == 0) {
      return reinterpret_cast<Slot*>(reinterpret_cast<char*>(&note.distance_to_slot) +
                                     note.distance_to_slot);
    }
    at += sizeof note.header + padded(note.header.n_namesz) + padded(note.header.n_descsz);
  }
  return nullptr;
}

/// That of the copy which was loaded first.
Slot* first_slot() {
  Slot* found = nullptr;
  const auto visit = [](dl_phdr_info* module, std::size_t, void* result) {
    Slot*& slot = *static_cast<Slot**>(result);
    for (std::size_t i = 0; i < module->dlpi_phnum && slot == nullptr; ++i) {
      if (const auto& segment = module->dlpi_phdr[i]; segment.p_type == PT_NOTE) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
        auto* const notes = reinterpret_cast<char*>(module->dlpi_addr + segment.p_vaddr);
        slot = slot_in(notes, segment.p_memsz);
      }
    }
    return static_cast<int>(slot != nullptr);
  };
  dl_iterate_phdr(visit, static_cast<void*>(&found));
  return found;
}

/// The objects point to the code of the copies that use them, so dlclose must leave those loaded.
void keep_loaded(const void* address) {
  if (Dl_info library; dladdr(address, &library) != 0) {
    dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  }
}

Objects& find_objects() {
  // A linker script may have left the notes out.
  static Slot own;
  Slot* const first = first_slot();
  Slot& slot = first != nullptr ? *first : own;
  keep_loaded(&slot);
  keep_loaded(&own);
  auto* const made = new Objects;
  if (Objects* none = nullptr; !slot.compare_exchange_strong(none, made)) {
    delete made;
  }
  return *slot;
}

}  // namespace

void* find_or_make(const char* name, void* (*make)()) {
  static Objects& objects = find_objects();
  const std::scoped_lock lock(objects.mutex);
  void*& object = objects.by_name[name];
  if (object == nullptr) {
    object = make();
  }
  return object;
}

}  // namespace cuweld::emulator
