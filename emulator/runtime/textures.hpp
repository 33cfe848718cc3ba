#pragma once

#include <algorithm>

#include "cuda_runtime_api.h"
#include "runtime/handles.hpp"

/// Rows of texels. Textures describe linear and pitched memory with it too.
struct cudaArray {
  char* data;
  cudaChannelFormatDesc format;
  /// As it was asked for: the dimensions that it lacks are 0.
  cudaExtent extent;
  size_t pitch;
  unsigned flags;

  [[nodiscard]] size_t texel_bytes() const {
    return static_cast<unsigned>(format.x + format.y + format.z + format.w) / 8;
  }
  [[nodiscard]] size_t row_bytes() const { return extent.width * texel_bytes(); }
  [[nodiscard]] size_t rows() const { return std::max<size_t>(extent.height, 1); }
  [[nodiscard]] size_t slices() const { return std::max<size_t>(extent.depth, 1); }
  [[nodiscard]] char* row(size_t y, size_t z) const { return data + (z * rows() + y) * pitch; }
};

namespace cuweld::emulator {

/// What a texture or surface object stands for.
struct Texture {
  cudaArray texels;
  cudaResourceDesc resource;
  cudaTextureDesc sampling;
};

inline Texture* texture_of(unsigned long long handle) {
  return reinterpret_cast<Texture*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace cuweld::emulator
