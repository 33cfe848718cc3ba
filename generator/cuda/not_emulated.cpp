#include "cuda/not_emulated.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cuweld {

std::span<const MissingFeature> missing_features() {
  static const std::vector<MissingFeature> rows = {
      {"graphics interoperation",
       {"cudaGraphics", "cudaGL"},
       {"cuda_gl_interop.h", "cuda_egl_interop.h", "cuda_vdpau_interop.h"}},
      {"sharing between processes", {"cudaIpc", "cudaMemPoolExport", "cudaMemPoolImport"}},
      {"external memory and semaphores", {"cudaExternal", "cudaImportExternal"}},
      {"mipmaps",
       {"cudaMipmapped", "cudaMallocMipmapped", "cudaGetMipmapped", "cudaFreeMipmapped", "tex1DLod",
        "tex2DLod", "tex3DLod"}},
      {"texture references, which CUDA 12 removed", {"cudaBindTexture", "cudaUnbindTexture"}},
      {"thread block clusters", {"this_cluster", "cluster_group", "__cluster"}},
      {"small floats for scaled blocks",
       {"__nv_fp8_e8m0", "__nv_fp6", "__nv_fp4"},
       {"cuda_fp6.h", "cuda_fp4.h"}},
      {"graphs that device code launches or changes",
       {"cudaStreamGraph", "cudaGetCurrentGraphExec", "cudaGraphKernelNodeSetGridDim",
        "cudaGraphKernelNodeSetEnabled"}},
      {"the occupancy calculator", {"cudaOccDevice", "cudaOccFunc", "cudaOccMax", "cudaOccResult"}},
      // The table of libraries has its functions.
      {"the driver API",
       {"CUresult", "CUdevice", "CUcontext", "CUmodule", "CUfunction", "CUstream", "CUevent",
        "CUmem", "CUgraph", "CUtensorMap", "CU_", "CUDA_SUCCESS", "CUDA_ERROR_", "PFN_cu"}},
  };
  return rows;
}

std::string_view missing_feature_with(std::string_view name) {
  for (const MissingFeature& feature : missing_features()) {
    if (std::ranges::any_of(feature.prefixes,
                            [&](std::string_view prefix) { return name.starts_with(prefix); })) {
      return feature.title;
    }
  }
  return {};
}

std::string not_emulated(std::string_view name, std::string_view title) {
  return fmt::format("{} is not emulated ({})", name, title);
}

}  // namespace cuweld
