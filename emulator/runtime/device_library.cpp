// printf, assert and the clock, as device code has them.
#include "runtime/device_library.hpp"

#include <algorithm>
#include <chrono>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "cuweld/intrinsics.h"
#include "runtime/block.hpp"
#include "runtime/checker.hpp"
#include "runtime/device.hpp"
#include "runtime/process_wide.hpp"

// <assert.h> hides this under NDEBUG.
// NOLINTNEXTLINE
extern "C" [[noreturn]] void __assert_fail(const char*, const char*, unsigned,
                                           const char*) noexcept;

namespace cuweld::emulator {
namespace {

struct DeviceOutput {
  std::mutex mutex;
  std::map<std::array<unsigned, 3>, std::string> by_block;
  std::string ordered;
  std::size_t bytes = 0;
};

DeviceOutput& device_output() { return process_wide<DeviceOutput>(); }

void print_on_device(const std::string& text) {
  constexpr std::size_t most_held_back = std::size_t{16} << 20;
  DeviceOutput& output = device_output();
  std::unique_lock lock(output.mutex);
  output.by_block[{blockIdx.z, blockIdx.y, blockIdx.x}] += text;
  output.bytes += text.size();
  if (output.bytes > most_held_back) {
    lock.unlock();
    flush_device_output();
  }
}

/// What device printf returns.
int count_arguments(const char* format) {
  int count = 0;
  for (const char* at = std::strchr(format, '%'); at != nullptr && at[1] != '\0';
       at = std::strchr(at + 2, '%')) {
    count += at[1] == '%' ? 0 : 1;
  }
  return count;
}

int print(const char* format, std::va_list arguments) {
  if (!cuweld_on_device) {
    return std::vprintf(format, arguments);
  }
  char* text = nullptr;
  const int length = vasprintf(&text, format, arguments);
  if (length < 0) {
    return length;
  }
  print_on_device(std::string(text, length));
  std::free(text);
  return count_arguments(format);
}

}  // namespace

void order_device_output() {
  DeviceOutput& output = device_output();
  const std::scoped_lock lock(output.mutex);
  for (const auto& [block, text] : output.by_block) {
    output.ordered += text;
  }
  output.by_block.clear();
}

void flush_device_output() {
  order_device_output();
  DeviceOutput& output = device_output();
  const std::scoped_lock lock(output.mutex);
  if (!output.ordered.empty()) {
    static_cast<void>(std::fwrite(output.ordered.data(), 1, output.ordered.size(), stdout));
    static_cast<void>(std::fflush(stdout));
  }
  output.ordered.clear();
  output.bytes = 0;
}

void* dynamic_shared_memory() noexcept {
  if constexpr (checker::is_on) {
    return checker::dynamic_shared_memory();
  }

  struct alignas(1024) Buffer {
    std::array<char, most_shared_bytes> bytes;
  };
  static thread_local const auto buffer = std::make_unique<Buffer>();
  return buffer.get();
}

}  // namespace cuweld::emulator

using namespace cuweld::emulator;

// driver/c_library.cpp sends the calls of device code here.
extern "C" {

int cuweld_printf(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  const int result = print(format, arguments);
  va_end(arguments);
  return result;
}

int cuweld_checked_printf(int /*strictness*/, const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  const int result = print(format, arguments);
  va_end(arguments);
  return result;
}

void cuweld_assert_fail(const char* condition, const char* file, unsigned line,
                        const char* function) noexcept {
  if (!cuweld_on_device) {
    __assert_fail(condition, file, line, function);
  }
  // In a kernel's own body, the compiler's name for the function is mostly the rewriter's work.
  function = std::strstr(function, "cuweld_kernel::") != nullptr ? this_block->grid().kernel.name
                                                                 : function;
  static_cast<void>(std::fprintf(
      stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file,
      line, function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z,
      condition));
  this_block->abandon(cudaErrorAssert);
}

long long cuweld_clock64() noexcept {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

clock_t cuweld_clock() noexcept { return cuweld_on_device ? cuweld_clock64() : std::clock(); }
}
