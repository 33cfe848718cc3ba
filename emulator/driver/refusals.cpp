#include "driver/refusals.hpp"

#include <fmt/format.h>

#include <array>

#include "emulate/real_toolkit.hpp"
#include "support/terminal.hpp"

namespace cuweld::driver {
namespace {

constexpr std::string_view way_round =
    "put that code under #ifndef __CUWELD_EMULATOR__, or build with NVIDIA's toolkit";

struct Feature {
  std::string_view prefix;
  std::string_view name;
};

constexpr std::array missing_features = {
    Feature{"cudaGraphics", "graphics interoperation"},
    Feature{"cudaGraph", "CUDA graphs"},
    Feature{"cudaStreamBeginCapture", "CUDA graphs"},
    Feature{"cudaIpc", "sharing between processes"},
    Feature{"cudaExternal", "external memory and semaphores"},
    Feature{"cudaMipmapped", "mipmaps"},
    Feature{"cudaBindTexture", "texture references, which CUDA 12 removed"},
    Feature{"cudaLaunchAttribute", "launch attributes"},
    Feature{"cuInit", "the driver API"},
    Feature{"cuCtx", "the driver API"},
    Feature{"cuModule", "the driver API"},
    Feature{"cuMem", "the driver API"},
    Feature{"cuDevice", "the driver API"},
    Feature{"CUresult", "the driver API"},
    Feature{"CUdevice", "the driver API"},
    Feature{"CUcontext", "the driver API"},
    Feature{"CUfunction", "the driver API"},
    Feature{"CUmemAlloc", "the driver API"},
    Feature{"cudaMemAccess", "several devices"},
    Feature{"cudaMemRange", "queries of managed ranges"},
    Feature{"cudaMemPoolGet", "statistics of memory pools"},
    Feature{"cudaMemcpy3DPeer", "several devices"},
    Feature{"tex2DLod", "mipmaps"},
    Feature{"tex3DLod", "mipmaps"},
    Feature{"__isGlobal", "address spaces"},
    Feature{"__isShared", "address spaces"},
    Feature{"barrier_arrive", "split barriers"},
    Feature{"invoke_one", "electing a thread"},
    Feature{"wmma", "tensor cores"},
    Feature{"this_cluster", "thread block clusters"},
};

}  // namespace

void refuse_real_toolkit_headers(const Preprocessed& file) {
  for (const std::string& name : file.included_files()) {
    if (is_real_toolkit_header(name)) {
      throw Error(fmt::format("{} belongs to NVIDIA's toolkit, and is not emulated", name),
                  std::string(way_round));
    }
  }
}

void name_what_is_not_emulated(const Preprocessed& file) {
  const Tokens& tokens = file.tokens();
  std::set<std::string_view> named;
  for (Index at = 0; at < tokens.size(); ++at) {
    // The emulator's own header has these two, for the attributes of streams.
    if (tokens[at] == "cudaLaunchAttributeID" || tokens[at] == "cudaLaunchAttributeValue") {
      continue;
    }
    const auto* const feature = std::find_if(
        missing_features.begin(), missing_features.end(),
        [&](const Feature& entry) { return tokens[at].text.starts_with(entry.prefix); });
    if (feature != missing_features.end() && named.insert(feature->name).second) {
      print_error({fmt::format("{}: {} is not emulated ({})", file.place(at), tokens[at].text,
                               feature->name),
                   std::string(way_round)},
                  "nvcc");
    }
  }
}

}  // namespace cuweld::driver
