#include "runtime/kernels.hpp"

#include <map>
#include <mutex>

#include "runtime/checker.hpp"
#include "runtime/messages.hpp"
#include "runtime/process_wide.hpp"

namespace cuweld::emulator {
namespace {

struct Kernels {
  std::mutex mutex;
  /// Two libraries that have one template's instance may share its function and not its kernel.
  std::multimap<const void*, Kernel*> by_function;
};

}  // namespace

Registration::Registration(Kernel& kernel, const void* function) noexcept : kernel_(kernel) {
  auto& kernels = process_wide<Kernels>();
  const std::scoped_lock lock(kernels.mutex);
  kernel.function = function;
  kernels.by_function.emplace(function, &kernel);
}

Registration::~Registration() {
  auto& kernels = process_wide<Kernels>();
  const std::scoped_lock lock(kernels.mutex);
  auto entry = kernels.by_function.lower_bound(kernel_.function);
  while (entry->second != &kernel_) {
    ++entry;
  }
  kernels.by_function.erase(entry);
}

Kernel* find_kernel(const void* function) {
  auto& kernels = process_wide<Kernels>();
  const std::scoped_lock lock(kernels.mutex);
  const auto found = kernels.by_function.find(function);
  return found != kernels.by_function.end() ? found->second : nullptr;
}

bool has_device_code(const Kernel& kernel) {
  if (kernel.run_threads == nullptr) {
    say(std::string("kernel ") + kernel.name +
        " was compiled for these template arguments only where __CUDA_ARCH__ is not defined\n"
        "  fix: keep its launch out of #if __CUDA_ARCH__");
  }
  return kernel.run_threads != nullptr;
}

bool register_static(const volatile void* address, size_t bytes, bool is_hosts_too) noexcept {
  if (!is_hosts_too) {
    return register_symbol(address, bytes, false);
  }
  if constexpr (checker::is_on) {
    if (cuweld_on_device) {
      checker::allow(const_cast<const void*>(address), bytes);
    }
  }
  return true;
}

void called_on_host(Site site) noexcept {
  stop_program(to_text(site) + ": host code called this __device__ function",
               "call it from a kernel");
}

}  // namespace cuweld::emulator
