#include <cstdio>

#include "runtime/checker.hpp"
#include "runtime/device.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"

using namespace cuweld::emulator;

namespace {

template <typename Body>
cudaError_t about_device(int ordinal, Body body) {
  return record(ordinal == 0 ? body() : cudaErrorInvalidDevice);
}

bool is_limit(cudaLimit limit) { return static_cast<unsigned>(limit) < settings().limits.size(); }

}  // namespace

cudaError_t cudaDriverGetVersion(int* version) { return record(give(version, CUDART_VERSION)); }
cudaError_t cudaRuntimeGetVersion(int* version) { return cudaDriverGetVersion(version); }
cudaError_t cudaGetDeviceCount(int* count) { return record(give(count, 1)); }
cudaError_t cudaGetDevice(int* ordinal) { return record(give(ordinal, 0)); }
cudaError_t cudaSetDevice(int ordinal) {
  return record(valid_if(ordinal == 0, cudaErrorInvalidDevice));
}

cudaError_t cudaInitDevice(int ordinal, unsigned /*device_flags*/, unsigned /*flags*/) {
  return cudaSetDevice(ordinal);
}

cudaError_t cudaChooseDevice(int* ordinal, const cudaDeviceProp* wanted) {
  return cudaGetDevice(wanted != nullptr ? ordinal : nullptr);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int ordinal) {
  return about_device(ordinal, [&] { return give(properties, cuweld::emulator::properties()); });
}

#define CUWELD_ATTRIBUTE_CASE(name, number, member) \
  case cudaDevAttr##name:                           \
    return give(value, properties().member);

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int ordinal) {
  return about_device(ordinal, [&] {
    switch (attribute) {
      CUWELD_DEVICE_ATTRIBUTES(CUWELD_ATTRIBUTE_CASE)
      default:
        return attribute > 0 && attribute < cudaDevAttrMax ? give(value, 0) : cudaErrorInvalidValue;
    }
  });
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int ordinal) {
  return about_device(ordinal, [&] {
    return valid_if(text != nullptr && length > 0 &&
                    std::snprintf(text, length, "0000:00:00.0") > 0);
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  const bool is_known = flags < 2 * cudaDeviceLmemResizeToMax;
  settings().flags = is_known ? flags : settings().flags.load();
  return record(valid_if(is_known));
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return record(give(flags, settings().flags | cudaDeviceMapHost));
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return with_context([&] {
    return is_limit(limit) ? (settings().limits[limit] = value, cudaSuccess)
                           : cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return with_context([&] {
    return is_limit(limit) ? give(value, settings().limits[limit]) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  settings().cache_preference = preference;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return record(give(preference, settings().cache_preference));
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
  return record(give(banks, cudaSharedMemBankSizeFourByte));
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int ordinal, int peer) {
  return about_device(ordinal | peer, [&] { return give(can, 0); });
}

// With one device, there is no peer.
cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
  return record(cudaErrorInvalidDevice);
}
cudaError_t cudaDeviceDisablePeerAccess(int /*peer*/) { return record(cudaErrorInvalidDevice); }
cudaError_t cudaDeviceGetP2PAttribute(int* /*value*/, cudaDeviceP2PAttr /*attribute*/, int /*from*/,
                                      int /*to*/) {
  return record(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceSynchronize() {
  if constexpr (checker::is_on) {
    checker::host_waits_for_all();
  }
  return record(wait_for_device());
}

cudaError_t cudaDeviceReset() {
  cudaDeviceSynchronize();
  memory().release_all();
  settings().reset();
  clear_kernel_fault();
  return cudaSuccess;
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

// There is no driver to have entry points.
cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult* result) {
  if (name == nullptr || function == nullptr || flags > cudaEnablePerThreadDefaultStream) {
    return record(cudaErrorInvalidValue);
  }
  *function = nullptr;
  give(result, cudaDriverEntryPointSymbolNotFound);
  return cudaSuccess;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function,
                                             unsigned /*version*/, unsigned long long flags,
                                             cudaDriverEntryPointQueryResult* result) {
  return cudaGetDriverEntryPoint(name, function, flags, result);
}

// Hints to a GPU and its profiler, with no effect on results.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) { return cudaSuccess; }
cudaError_t cudaCtxResetPersistingL2Cache() { return cudaSuccess; }
cudaError_t cudaProfilerStart() { return cudaSuccess; }
cudaError_t cudaProfilerStop() { return cudaSuccess; }
