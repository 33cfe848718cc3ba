// Reading textures, and reading and writing surfaces. runtime/sampling.cpp does the work.
#pragma once

#include "../texture_types.h"
#include "execution.h"
#include "runtime_overloads.h"

namespace cuweld {
namespace emulator {

// Four channels, each the bits of a float or of an integer.
struct Texel {
  unsigned channel[4];
};

Texel fetch(cudaTextureObject_t texture, int index) noexcept;
Texel sample(cudaTextureObject_t texture, int dimensions, float x, float y, float z,
             int layer) noexcept;
Texel sample_cubemap(cudaTextureObject_t texture, float x, float y, float z, int layer) noexcept;
Texel gather(cudaTextureObject_t texture, float x, float y, int channel) noexcept;
// Null for a place outside the surface under cudaBoundaryModeZero.
void* surface_address(cudaSurfaceObject_t surface, size_t bytes, int x, int y, int z,
                      cudaSurfaceBoundaryMode mode) noexcept;

template <typename T>
T texel_as(const Texel& texel) {
  using Scalar = typename Element<T>::type;
  static_assert(sizeof(Scalar) <= 4, "a texture's channels have at most 32 bits");
  Scalar channels[sizeof(T) / sizeof(Scalar)];
  for (size_t i = 0; i < sizeof(T) / sizeof(Scalar); ++i) {
    channels[i] = std::is_floating_point<Scalar>::value ? Scalar(bit_cast<float>(texel.channel[i]))
                                                        : Scalar(texel.channel[i]);
  }
  return bit_cast<T>(channels);
}

}  // namespace emulator
}  // namespace cuweld

#define CUWELD_TEXTURE(name, call, ...)                              \
  template <typename T>                                              \
  T name(cudaTextureObject_t texture, __VA_ARGS__) {                 \
    return cuweld::emulator::texel_as<T>(cuweld::emulator::call);    \
  }                                                                  \
  template <typename T>                                              \
  void name(T* result, cudaTextureObject_t texture, __VA_ARGS__) {   \
    *result = cuweld::emulator::texel_as<T>(cuweld::emulator::call); \
  }
CUWELD_TEXTURE(tex1Dfetch, fetch(texture, index), int index)
CUWELD_TEXTURE(tex1D, sample(texture, 1, x, 0, 0, 0), float x)
CUWELD_TEXTURE(tex2D, sample(texture, 2, x, y, 0, 0), float x, float y)
CUWELD_TEXTURE(tex3D, sample(texture, 3, x, y, z, 0), float x, float y, float z)
CUWELD_TEXTURE(tex1DLayered, sample(texture, 1, x, 0, 0, layer), float x, int layer)
CUWELD_TEXTURE(tex2DLayered, sample(texture, 2, x, y, 0, layer), float x, float y, int layer)
CUWELD_TEXTURE(texCubemap, sample_cubemap(texture, x, y, z, 0), float x, float y, float z)
CUWELD_TEXTURE(texCubemapLayered, sample_cubemap(texture, x, y, z, layer), float x, float y,
               float z, int layer)
CUWELD_TEXTURE(tex2Dgather, gather(texture, x, y, channel), float x, float y, int channel = 0)
#undef CUWELD_TEXTURE

// `x` counts bytes.
#define CUWELD_SURFACE(name, y_value, z_value, ...)                                       \
  template <typename T>                                                                   \
  void name##read(T* result, cudaSurfaceObject_t surface, __VA_ARGS__,                    \
                  cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                  \
    const void* place =                                                                   \
        cuweld::emulator::surface_address(surface, sizeof(T), x, y_value, z_value, mode); \
    *result = T();                                                                        \
    if (place) __builtin_memcpy(result, place, sizeof(T));                                \
  }                                                                                       \
  template <typename T>                                                                   \
  T name##read(cudaSurfaceObject_t surface, __VA_ARGS__,                                  \
               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                     \
    T result;                                                                             \
    surf3Dread(&result, surface, x, y_value, z_value, mode);                              \
    return result;                                                                        \
  }                                                                                       \
  template <typename T>                                                                   \
  void name##write(T value, cudaSurfaceObject_t surface, __VA_ARGS__,                     \
                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                 \
    void* place =                                                                         \
        cuweld::emulator::surface_address(surface, sizeof(T), x, y_value, z_value, mode); \
    if (place) __builtin_memcpy(place, &value, sizeof(T));                                \
  }
CUWELD_SURFACE(surf3D, y, z, int x, int y, int z)
CUWELD_SURFACE(surf1D, 0, 0, int x)
CUWELD_SURFACE(surf2D, y, 0, int x, int y)
CUWELD_SURFACE(surf1DLayered, 0, layer, int x, int layer)
CUWELD_SURFACE(surf2DLayered, y, layer, int x, int y, int layer)
CUWELD_SURFACE(surfCubemap, y, face, int x, int y, int face)
CUWELD_SURFACE(surfCubemapLayered, y, layer_face, int x, int y, int layer_face)
#undef CUWELD_SURFACE
