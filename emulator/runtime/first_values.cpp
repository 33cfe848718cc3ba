#include "runtime/first_values.hpp"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/process_wide.hpp"

namespace cuweld::emulator {
namespace {

struct FirstValue {
  /// The file of the program or library that has the variable.
  std::string module;
  std::size_t bytes;
  /// Empty for a large variable of zeros.
  std::vector<char> value;
};

struct FirstValues {
  std::mutex mutex;
  std::map<char*, FirstValue> by_address;
};

/// Where the loader has put an address.
struct Home {
  std::uintptr_t address;
  /// Null unless it is in writable data.
  const char* module = nullptr;
  /// It is in the part that the file leaves out, because it starts as zeros.
  bool is_zeroed = false;
};

Home home_of(const char* variable) {
  Home found{reinterpret_cast<std::uintptr_t>(variable)};
  const auto visit = [](dl_phdr_info* module, std::size_t, void* data) {
    Home& home = *static_cast<Home*>(data);
    for (unsigned i = 0; i < module->dlpi_phnum; ++i) {
      const auto& segment = module->dlpi_phdr[i];
      const std::size_t offset = home.address - module->dlpi_addr - segment.p_vaddr;
      if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0 && offset < segment.p_memsz) {
        home.module = module->dlpi_name;
        home.is_zeroed = offset >= segment.p_filesz;
      }
    }
    return static_cast<int>(home.module != nullptr);
  };
  dl_iterate_phdr(visit, &found);
  return found;
}

/// Whole pages go back to the system, so pages that were never used are not touched now.
void zero(char* start, std::size_t bytes) {
  const std::size_t page = getpagesize();
  const std::size_t head = -reinterpret_cast<std::uintptr_t>(start) % page;
  std::size_t middle = (bytes - head) / page * page;
  if (madvise(start + head, middle, MADV_DONTNEED) != 0) {
    middle = 0;
  }
  std::memset(start, 0, head);
  std::memset(start + head + middle, 0, bytes - head - middle);
}

}  // namespace

void remember_first_value(char* variable, std::size_t bytes) {
  constexpr std::size_t large = std::size_t{256} << 10;
  const Home home = home_of(variable);
  if (home.module == nullptr) {
    return;
  }
  FirstValue first{home.module, bytes, {}};
  if (bytes < large || !home.is_zeroed) {
    first.value.assign(variable, variable + bytes);
  }
  auto& all = process_wide<FirstValues>();
  const std::scoped_lock lock(all.mutex);
  all.by_address[variable] = std::move(first);
}

void restore_first_values() {
  auto& all = process_wide<FirstValues>();
  const std::scoped_lock lock(all.mutex);
  for (const auto& [variable, first] : all.by_address) {
    const char* const module = home_of(variable).module;
    if (module == nullptr || first.module != module) {
      continue;  // Its library has been unloaded.
    }
    if (first.value.empty()) {
      zero(variable, first.bytes);
    } else if (std::memcmp(variable, first.value.data(), first.bytes) != 0) {
      // A const variable has not changed, and the loader may have made its page read-only.
      std::memcpy(variable, first.value.data(), first.bytes);
    }
  }
}

}  // namespace cuweld::emulator
