#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>

#include "cuweld/small_float_bits.h"
#include "cuweld/textures.h"
#include "runtime/block.hpp"
#include "runtime/textures.hpp"

namespace cuweld::emulator {
namespace {

constexpr long outside = -1;

unsigned read_narrow_channel(const Texture& texture, const char* bytes) {
  const cudaChannelFormatDesc& format = texture.texels.format;
  std::uint16_t bits = static_cast<unsigned char>(*bytes);
  if (format.x == 16) {
    std::memcpy(&bits, bytes, sizeof bits);
  }
  if (format.f == cudaChannelFormatKindFloat) {
    return bit_cast<unsigned>(SmallFloatBits<10>::decode(bits));
  }
  const bool is_signed = format.f == cudaChannelFormatKindSigned;
  const int largest = (1 << (format.x - (is_signed ? 1 : 0))) - 1;
  const int value = std::cmp_greater(bits, largest) ? bits - (1 << format.x) : bits;
  if (texture.sampling.readMode == cudaReadModeElementType) {
    return value;
  }
  return bit_cast<unsigned>(
      std::max(static_cast<float>(value) / static_cast<float>(largest), -1.0F));
}

unsigned read_channel(const Texture& texture, const char* texel, std::size_t channel) {
  const std::size_t bytes = static_cast<unsigned>(texture.texels.format.x) / 8;
  if (bytes != sizeof(unsigned)) {
    return read_narrow_channel(texture, texel + channel * bytes);
  }
  unsigned bits = 0;
  std::memcpy(&bits, texel + channel * sizeof bits, sizeof bits);
  return bits;
}

/// A texel has one, two or four channels.
Texel read_texel(const Texture& texture, const char* texel) {
  const auto channel = [&](int number) { return read_channel(texture, texel, number); };
  if (texture.texels.format.y == 0) {
    return {{channel(0), 0, 0, 0}};
  }
  if (texture.texels.format.z == 0) {
    return {{channel(0), channel(1), 0, 0}};
  }
  return {{channel(0), channel(1), channel(2), channel(3)}};
}

Texel read_texel(const Texture& texture, long x, long y, long z) {
  if (x == outside || y == outside || z == outside) {
    return bit_cast<Texel>(texture.sampling.borderColor);
  }
  return read_texel(texture, texture.texels.row(y, z) + x * texture.texels.texel_bytes());
}

/// The two texels that a coordinate lies between, and the weight of the second.
struct Between {
  std::array<long, 2> index;
  float weight;
};

long address(long index, long size, cudaTextureAddressMode mode) {
  if (index >= 0 && index < size) {
    return index;
  }
  const long in_two_periods = (index % (2 * size) + 2 * size) % (2 * size);
  switch (mode) {
    case cudaAddressModeWrap:
      return in_two_periods % size;
    case cudaAddressModeMirror:
      return std::min(in_two_periods, 2 * size - 1 - in_two_periods);
    case cudaAddressModeBorder:
      return outside;
    default:
      return std::clamp(index, 0L, size - 1);
  }
}

Between locate(const cudaTextureDesc& sampling, int axis, float coordinate, std::size_t texels) {
  const auto size = static_cast<long>(texels);
  cudaTextureAddressMode mode = sampling.addressMode[axis];
  if (sampling.normalizedCoords == 0 && mode != cudaAddressModeBorder) {
    mode = cudaAddressModeClamp;
  }
  const double scale = sampling.normalizedCoords != 0 ? static_cast<double>(size) : 1;
  const double place = std::isnan(coordinate) ? 0 : std::clamp(coordinate * scale, -1e15, 1e15);
  if (sampling.filterMode == cudaFilterModePoint) {
    return {{address(static_cast<long>(std::floor(place)), size, mode), 0}, 0};
  }
  // The hardware keeps eight bits of the fraction.
  const auto fixed = static_cast<long>(std::floor((place - 0.5) * 256 + 0.5));
  return {{address(fixed >> 8, size, mode), address((fixed >> 8) + 1, size, mode)},
          static_cast<float>(fixed & 255) / 256};
}

Texel blend(const Texture& texture, const std::array<Between, 3>& axes) {
  if (axes[0].weight == 0 && axes[1].weight == 0 && axes[2].weight == 0) {
    return read_texel(texture, axes[0].index[0], axes[1].index[0], axes[2].index[0]);
  }
  std::array<double, 4> sum{};
  for (unsigned corner = 0; corner < 8; ++corner) {
    double weight = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      weight *= (corner >> axis & 1) != 0 ? axes[axis].weight : 1 - axes[axis].weight;
    }
    if (weight != 0) {
      const Texel texel = read_texel(texture, axes[0].index[corner & 1],
                                     axes[1].index[corner >> 1 & 1], axes[2].index[corner >> 2]);
      for (unsigned channel = 0; channel < 4; ++channel) {
        sum[channel] += weight * bit_cast<float>(texel.channel[channel]);
      }
    }
  }
  return bit_cast<Texel>(std::array{static_cast<float>(sum[0]), static_cast<float>(sum[1]),
                                    static_cast<float>(sum[2]), static_cast<float>(sum[3])});
}

/// Where a coordinate lies, in 256ths of a texel from the first texel's place. It is negative if
/// the sample would come within reach of an edge.
long locate_within(const cudaTextureDesc& sampling, float coordinate, std::size_t texels) {
  const auto size = static_cast<double>(static_cast<long>(texels));
  const double place = sampling.normalizedCoords != 0 ? coordinate * size : coordinate;
  if (sampling.filterMode == cudaFilterModePoint) {
    return place >= 0 && place < size ? static_cast<long>(place) << 8 : outside;
  }
  // Cutting a positive number's fraction off rounds it down, as `locate` does, with no call.
  const double fixed = (place - 0.5) * 256 + 0.5;
  return place >= 0.5 && place <= size - 0.5 ? static_cast<long>(fixed) : outside;
}

/// Gives what `blend` would for a plane, where no address mode has a say.
Texel blend_within(const Texture& texture, long x, long y) {
  const cudaArray& texels = texture.texels;
  const std::size_t texel_bytes = texels.texel_bytes();
  const char* const first = texels.data + (y >> 8) * texels.pitch + (x >> 8) * texel_bytes;
  if (((x | y) & 255) == 0) {
    return read_texel(texture, first);
  }
  const double right = static_cast<double>(x & 255) / 256;
  const double down = static_cast<double>(y & 255) / 256;
  const auto blended = [&](int channel) {
    double sum = 0;
    // A texel with no weight may lie beyond the edge, or be infinite.
    const auto add = [&](double weight, std::size_t offset) {
      if (weight != 0) {
        sum += weight * bit_cast<float>(read_channel(texture, first + offset, channel));
      }
    };
    add((1 - right) * (1 - down), 0);
    add(right * (1 - down), texel_bytes);
    add((1 - right) * down, texels.pitch);
    add(right * down, texels.pitch + texel_bytes);
    return bit_cast<unsigned>(static_cast<float>(sum));
  };
  const cudaChannelFormatDesc& format = texels.format;
  return {{blended(0), format.y != 0 ? blended(1) : 0, format.z != 0 ? blended(2) : 0,
           format.w != 0 ? blended(3) : 0}};
}

Between slice(const cudaArray& texels, long index) {
  return {{std::clamp(index, 0L, static_cast<long>(texels.slices()) - 1), 0}, 0};
}

__attribute__((noinline)) Texel sample_anywhere(const Texture& object, int dimensions, float x,
                                                float y, float z, int layer) {
  const cudaArray& texels = object.texels;
  // The hardware samples a line as a plane at y = 0, so a border above it is blended in.
  return blend(object, {locate(object.sampling, 0, x, texels.extent.width),
                        locate(object.sampling, 1, dimensions > 1 ? y : 0, texels.rows()),
                        dimensions > 2 ? locate(object.sampling, 2, z, texels.slices())
                                       : slice(texels, layer)});
}

}  // namespace

Texel fetch(cudaTextureObject_t texture, int index) noexcept {
  const Texture& object = *texture_of(texture);
  const bool is_inside = index >= 0 && std::cmp_less(index, object.texels.extent.width);
  return is_inside ? read_texel(object, index, 0, 0) : Texel{};
}

// With all but the rare paths inlined, texels stay in registers.
__attribute__((flatten)) Texel sample(cudaTextureObject_t texture, int dimensions, float x, float y,
                                      float z, int layer) noexcept {
  const Texture& object = *texture_of(texture);
  if (dimensions == 2 && layer == 0) {
    const long column = locate_within(object.sampling, x, object.texels.extent.width);
    const long row = locate_within(object.sampling, y, object.texels.rows());
    if (column >= 0 && row >= 0) {
      return blend_within(object, column, row);
    }
  }
  return sample_anywhere(object, dimensions, x, y, z, layer);
}

Texel sample_cubemap(cudaTextureObject_t texture, float x, float y, float z, int layer) noexcept {
  struct Face {
    float towards, across, down;
  };
  const std::array<Face, 6> faces = {
      {{x, -z, -y}, {-x, z, -y}, {y, x, z}, {-y, x, -z}, {z, x, -y}, {-z, -x, -y}}};
  const auto face = std::max_element(faces.rbegin(), faces.rend(),
                                     [](Face a, Face b) { return a.towards < b.towards; });
  const Texture& object = *texture_of(texture);
  cudaTextureDesc sampling = object.sampling;
  sampling.normalizedCoords = 1;
  return blend(
      object,
      {locate(sampling, 0, (face->across / face->towards + 1) / 2, object.texels.extent.width),
       locate(sampling, 1, (face->down / face->towards + 1) / 2, object.texels.rows()),
       slice(object.texels, 6L * layer + (faces.rend() - face - 1))});
}

Texel gather(cudaTextureObject_t texture, float x, float y, int channel) noexcept {
  const Texture& object = *texture_of(texture);
  cudaTextureDesc sampling = object.sampling;
  sampling.filterMode = cudaFilterModeLinear;
  const Between columns = locate(sampling, 0, x, object.texels.extent.width);
  const Between rows = locate(sampling, 1, y, object.texels.rows());
  const auto at = [&](int column, int row) {
    return read_texel(object, columns.index[column], rows.index[row], 0).channel[channel & 3];
  };
  return {{at(0, 1), at(1, 1), at(1, 0), at(0, 0)}};
}

void* surface_address(cudaSurfaceObject_t surface, size_t bytes, int x, int y, int z,
                      cudaSurfaceBoundaryMode mode) noexcept {
  const cudaArray& texels = texture_of(surface)->texels;
  const auto within = [](int index, std::size_t count) {
    return std::clamp(index, 0, static_cast<int>(count) - 1);
  };
  const std::array nearest = {within(x, texels.row_bytes() - bytes + 1), within(y, texels.rows()),
                              within(z, texels.slices())};
  if (nearest != std::array{x, y, z} && mode != cudaBoundaryModeClamp) {
    if (mode == cudaBoundaryModeTrap) {
      this_block->abandon(cudaErrorIllegalAddress);
    }
    return nullptr;
  }
  return texels.row(nearest[1], nearest[2]) + nearest[0];
}

}  // namespace cuweld::emulator
