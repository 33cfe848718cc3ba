#include <bit>
#include <cstdio>
#include <cstring>

#include "runtime/capture.hpp"
#include "runtime/device.hpp"
#include "runtime/executable.hpp"
#include "runtime/first_values.hpp"
#include "runtime/memory.hpp"
#include "runtime/textures.hpp"

using namespace cuweld::emulator;

namespace {

constexpr const char* bus_id = "0000:00:00.0";

bool is_limit(cudaLimit limit) { return static_cast<unsigned>(limit) < settings().limits.size(); }

}  // namespace

cudaError_t cudaDriverGetVersion(int* version) { return record(give(version, CUDART_VERSION)); }
cudaError_t cudaRuntimeGetVersion(int* version) { return cudaDriverGetVersion(version); }
cudaError_t cudaGetDeviceCount(int* count) { return record(give(count, 1)); }
cudaError_t cudaGetDevice(int* ordinal) { return record(give(ordinal, 0)); }
cudaError_t cudaSetDevice(int ordinal) {
  return record(valid_if(ordinal == 0, cudaErrorInvalidDevice));
}

cudaError_t cudaInitDevice(int ordinal, unsigned device_flags, unsigned flags) {
  return about_device(ordinal, [&] {
    return (flags & cudaInitDeviceFlagsAreValid) != 0 ? cudaSetDeviceFlags(device_flags)
                                                      : cudaSuccess;
  });
}

cudaError_t cudaSetValidDevices(int* ordinals, int count) {
  if (count < 0 || count > 1 || (count == 1 && ordinals == nullptr)) {
    return record(cudaErrorInvalidValue);
  }
  return count == 1 ? cudaSetDevice(ordinals[0]) : cudaSuccess;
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
    return valid_if(text != nullptr && length > 0 && std::snprintf(text, length, "%s", bus_id) > 0);
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int* ordinal, const char* text) {
  if (text == nullptr) {
    return record(cudaErrorInvalidValue);
  }
  // Any spelling of the address will do, and each of its numbers is 0.
  const bool is_ours = text[0] != '\0' && text[std::strspn(text, bus_id)] == '\0';
  return record(is_ours ? give(ordinal, 0) : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* width, const cudaChannelFormatDesc* format,
                                                 int ordinal) {
  return about_device(ordinal, [&] {
    return format != nullptr ? give(width, properties().maxTexture1DLinear) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  const unsigned scheduling = flags & cudaDeviceScheduleMask;
  if (flags > cudaDeviceMask || std::popcount(scheduling) > 1) {
    return record(cudaErrorInvalidValue);
  }
  settings().flags = flags;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return record(give(flags, settings().flags | cudaDeviceMapHost));
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return outside_capture([&] {
    if (!is_limit(limit)) {
      return cudaErrorInvalidValue;
    }
    settings().limits[limit] = value;
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return with_context([&] {
    return is_limit(limit) ? give(value, settings().limits[limit]) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  if (static_cast<unsigned>(preference) > cudaFuncCachePreferEqual) {
    return record(cudaErrorInvalidValue);
  }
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
  if (const cudaError_t refused = refuse_if_any_captures(); refused != cudaSuccess) {
    return record(refused);
  }
  if constexpr (checker::is_on) {
    checker::host_waits_for_all();
  }
  return record(wait_for_device());
}

// As in CUDA 13, pools with their memory and the attributes of kernels outlast it.
cudaError_t cudaDeviceReset() {
  abandon_captures();
  cudaDeviceSynchronize();
  Handles<CUgraphExec_st>::destroy_all();
  Handles<CUstream_st>::destroy_all();
  Handles<CUevent_st>::destroy_all();
  Handles<Texture>::destroy_all();
  Handles<cudaArray>::destroy_all();
  memory().release_all();
  restore_first_values();
  settings().reset();
  clear_kernel_fault();
  return cudaSuccess;
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference) {
  return cudaDeviceSetCacheConfig(preference);
}
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* preference) {
  return cudaDeviceGetCacheConfig(preference);
}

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
