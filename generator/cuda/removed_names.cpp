#include "cuda/removed_names.hpp"

#include <algorithm>
#include <array>

namespace cuweld {
namespace {

constexpr std::array removals = std::to_array<RemovedName>({
    {"cudaThreadSynchronize", 13, "cudaDeviceSynchronize"},
    {"cudaThreadExit", 13, "cudaDeviceReset"},
    {"cudaThreadSetLimit", 13, "cudaDeviceSetLimit"},
    {"cudaThreadGetLimit", 13, "cudaDeviceGetLimit"},
    {"cudaThreadSetCacheConfig", 13, "cudaDeviceSetCacheConfig"},
    {"cudaThreadGetCacheConfig", 13, "cudaDeviceGetCacheConfig"},
    {"cudaConfigureCall", 10, "cudaLaunchKernel(kernel, grid, block, arguments, shared, stream)"},
    {"cudaSetupArgument", 10, "cudaLaunchKernel(kernel, grid, block, arguments, shared, stream)"},
    {"cudaLaunch", 10, "cudaLaunchKernel(kernel, grid, block, arguments, shared, stream)"},
    {"cudaProfilerInitialize", 12, "the profiler's own options"},
    {"cudaSetDoubleForDevice", 13, "nothing: remove the call"},
    {"cudaSetDoubleForHost", 13, "nothing: remove the call"},
    {"cudaLaunchCooperativeKernelMultiDevice", 13,
     "one cudaLaunchCooperativeKernel for each device"},
    {"cudaLaunchParams", 13, "one cudaLaunchCooperativeKernel for each device"},
    {"cudaDevAttrCooperativeMultiDeviceLaunch", 13, "nothing: that kind of launch is gone"},
    {"cudaDevAttrMaxTimelineSemaphoreInteropSupported", 13,
     "cudaDevAttrTimelineSemaphoreInteropSupported"},
    {"cudaDevicePropDontCare", 12, "a cudaDeviceProp that is filled with zeros"},
    {"clockRate", 13, "cudaDeviceGetAttribute(&value, cudaDevAttrClockRate, device)",
     "cudaDeviceProp", "cudaDevAttrClockRate"},
    {"memoryClockRate", 13, "cudaDeviceGetAttribute(&value, cudaDevAttrMemoryClockRate, device)",
     "cudaDeviceProp", "cudaDevAttrMemoryClockRate"},
    {"deviceOverlap", 13, "asyncEngineCount > 0", "cudaDeviceProp"},
    {"kernelExecTimeoutEnabled", 13,
     "cudaDeviceGetAttribute(&value, cudaDevAttrKernelExecTimeout, device)", "cudaDeviceProp",
     "cudaDevAttrKernelExecTimeout"},
    {"computeMode", 13, "cudaDeviceGetAttribute(&value, cudaDevAttrComputeMode, device)",
     "cudaDeviceProp", "cudaDevAttrComputeMode"},
    {"maxTexture1DLinear", 13, "cudaDeviceGetTexture1DLinearMaxWidth(&value, &format, device)",
     "cudaDeviceProp", "cudaDevAttrMaxTexture1DLinearWidth"},
    {"singleToDoublePrecisionPerfRatio", 13,
     "cudaDeviceGetAttribute(&value, cudaDevAttrSingleToDoublePrecisionPerfRatio, device)",
     "cudaDeviceProp", "cudaDevAttrSingleToDoublePrecisionPerfRatio"},
    {"cooperativeMultiDeviceLaunch", 13, "nothing: that kind of launch is gone", "cudaDeviceProp"},
    {"__shfl", 13, "__shfl_sync(mask, ...), with the mask of the lanes that take part"},
    {"__shfl_up", 13, "__shfl_up_sync(mask, ...), with the mask of the lanes that take part"},
    {"__shfl_down", 13, "__shfl_down_sync(mask, ...), with the mask of the lanes that take part"},
    {"__shfl_xor", 13, "__shfl_xor_sync(mask, ...), with the mask of the lanes that take part"},
    {"__ballot", 13, "__ballot_sync(mask, ...), with the mask of the lanes that take part"},
    {"__any", 13, "__any_sync(mask, ...), with the mask of the lanes that take part"},
    {"__all", 13, "__all_sync(mask, ...), with the mask of the lanes that take part"},
});

constexpr std::array common_removals = std::to_array<RemovedName>({
    {"int_as_float", 12, "__int_as_float"},
    {"uint_as_float", 12, "__uint_as_float"},
    {"float_as_int", 12, "__float_as_int"},
    {"float_as_uint", 12, "__float_as_uint"},
    {"saturate", 12, "__saturatef"},
    {"syncthreads", 13, "__syncthreads"},
    {"threadfence", 13, "__threadfence"},
    {"trap", 13, "__trap"},
    {"brkpt", 13, "__brkpt"},
    {"mul24", 12, "__mul24"},
    {"umul24", 12, "__umul24"},
    {"mulhi", 12, "__mulhi, or __umulhi for unsigned numbers"},
    {"mul64hi", 12, "__mul64hi, or __umul64hi for unsigned numbers"},
    {"float2int", 12, "__float2int_rz, or _rn, _ru or _rd for another rounding"},
    {"float2uint", 12, "__float2uint_rz, or _rn, _ru or _rd for another rounding"},
    {"int2float", 12, "__int2float_rn, or _rz, _ru or _rd for another rounding"},
    {"uint2float", 12, "__uint2float_rn, or _rz, _ru or _rd for another rounding"},
    {"memoryType", 11, "the field type", "cudaPointerAttributes"},
    {"isManaged", 11, "type == cudaMemoryTypeManaged", "cudaPointerAttributes"},
    {"this_multi_grid", 13, "this_grid, in one cooperative launch for each device"},
    {"multi_grid_group", 13, "grid_group, in one cooperative launch for each device"},
    {"CU_COMPUTEMODE_EXCLUSIVE", 8, "CU_COMPUTEMODE_EXCLUSIVE_PROCESS"},
    {"CU_TARGET_COMPUTE_10", 9, "a newer target, or remove the case"},
    {"CU_TARGET_COMPUTE_11", 9, "a newer target, or remove the case"},
    {"CU_TARGET_COMPUTE_12", 9, "a newer target, or remove the case"},
    {"CU_TARGET_COMPUTE_13", 9, "a newer target, or remove the case"},
    {"CU_TARGET_COMPUTE_20", 12, "a newer target, or remove the case"},
    {"CU_TARGET_COMPUTE_21", 12, "a newer target, or remove the case"},
    {"CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS", 12,
     "CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1"},
});

constexpr std::string_view edge_data = "cudaGraphEdgeData";
constexpr std::string_view before_last = "pass nullptr before its last argument";

constexpr std::array changes = std::to_array<ChangedCall>({
    {"cudaMemPrefetchAsync", "cuweld_prefetch", "cudaMemLocation", 3, 3,
     "pass cudaMemLocation{cudaMemLocationTypeDevice, device}, or "
     "cudaMemLocation{cudaMemLocationTypeHost, 0}, in place of the device, and 0 for flags after "
     "it"},
    {"cudaMemAdvise", "cuweld_advise", "cudaMemLocation", 0, 4,
     "pass cudaMemLocation{cudaMemLocationTypeDevice, device}, or "
     "cudaMemLocation{cudaMemLocationTypeHost, 0}, in place of the device"},
    {"cuMemPrefetchAsync", "cuweld_driver_prefetch", "CUmemLocation", 4, 0,
     "pass a CUmemLocation in place of the device, and 0 for flags after it"},
    {"cuMemAdvise", "cuweld_driver_advise", "CUmemLocation", 0, 4,
     "pass a CUmemLocation in place of the device"},
    {"cuCtxCreate", "cuweld_create_context", "cuCtxCreate_v4|CUctxCreateParams", 3, 0,
     "pass nullptr as its second argument"},
    {"cudaGraphAddDependencies", "cuweld_graph_add_dependencies", edge_data, 4, 0, before_last},
    {"cudaGraphRemoveDependencies", "cuweld_graph_remove_dependencies", edge_data, 4, 0,
     before_last},
    {"cudaGraphGetEdges", "cuweld_graph_get_edges", edge_data, 4, 0, before_last},
    {"cudaGraphNodeGetDependencies", "cuweld_graph_get_dependencies", edge_data, 3, 0, before_last},
    {"cudaGraphNodeGetDependentNodes", "cuweld_graph_get_dependent_nodes", edge_data, 3, 0,
     before_last},
    {"cudaGraphAddNode", "cuweld_graph_add_node", edge_data, 5, 0,
     "pass nullptr after the array of dependencies"},
    {"cudaGraphInstantiate", "cuweld_graph_instantiate", "cudaGraphInstantiate", 5, 0,
     "pass 0 for flags in place of its last three arguments", 12, true},
});

constexpr std::array runtime_headers = std::to_array<std::string_view>({
    "sm_11_atomic_functions.h",
    "sm_12_atomic_functions.h",
    "sm_13_double_functions.h",
    "cuda_texture_types.h",
    "cuda_surface_types.h",
    "texture_fetch_functions.h",
    "texture_fetch_functions.hpp",
    "texture_indirect_functions.hpp",
    "surface_functions.h",
    "surface_functions.hpp",
    "surface_indirect_functions.hpp",
    "device_functions.hpp",
    "device_functions_decls.h",
    "device_double_functions.hpp",
    "math_functions.hpp",
    "math_functions_dbl_ptx1.h",
    "math_functions_dbl_ptx3.h",
    "math_functions_dbl_ptx3.hpp",
});

constexpr std::array names_of_textures = std::to_array<TextureName>({
    {"texture", "cuweld_texture_object"},
    {"textureReference", "cuweld_texture_settings"},
    {"cudaBindTexture", "cuweld_bind_linear"},
    {"cudaBindTexture2D", "cuweld_bind_pitched"},
    {"cudaBindTextureToArray", "cuweld_bind_array"},
    {"cudaBindTextureToMipmappedArray", "cuweld_bind_mipmaps"},
    {"cudaUnbindTexture", "cuweld_unbind"},
    {"cudaGetTextureReference", "cuweld_get_settings"},
    {"cudaGetTextureAlignmentOffset", ""},
    {"surface", "cuweld_surface_object"},
    {"surfaceReference", ""},
    {"cudaBindSurfaceToArray", "cuweld_bind_surface"},
    {"cudaGetSurfaceReference", ""},
});

const RemovedName* find_in_removals(std::span<const RemovedName> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &RemovedName::name);
  return found != table.end() ? &*found : nullptr;
}

}  // namespace

std::span<const RemovedName> removed_names() { return removals; }

std::span<const RemovedName> removed_common_names() { return common_removals; }

const RemovedName* find_removed(std::string_view name) { return find_in_removals(removals, name); }

const RemovedName* find_removed_for_unknown(std::string_view name) {
  const RemovedName* const removed = find_removed(name);
  return removed != nullptr ? removed : find_in_removals(common_removals, name);
}

bool is_removed_runtime_header(std::string_view header) {
  return std::ranges::find(runtime_headers, header) != runtime_headers.end();
}

std::span<const TextureName> texture_names() { return names_of_textures; }

const TextureName* find_texture_name(std::string_view name) {
  const auto* const found = std::ranges::find(names_of_textures, name, &TextureName::name);
  return found != names_of_textures.end() ? found : nullptr;
}

std::span<const ChangedCall> changed_calls() { return changes; }

const ChangedCall* find_changed(std::string_view name) {
  const auto* const found = std::ranges::find(changes, name, &ChangedCall::name);
  return found != changes.end() ? found : nullptr;
}

}  // namespace cuweld
