#include "runtime/capture.hpp"
#include "runtime/device.hpp"
#include "runtime/memory.hpp"
#include "runtime/textures.hpp"

using namespace cuweld::emulator;

namespace {

bool is_texel_format(const cudaChannelFormatDesc& format) {
  const int bits = format.x;
  const bool has_size =
      bits == 32 || bits == 16 || (bits == 8 && format.f != cudaChannelFormatKindFloat);
  const bool has_channels = format.z == format.w && (format.y == bits || format.y == 0) &&
                            (format.z == format.y || format.z == 0);
  return has_size && has_channels && format.f < cudaChannelFormatKindNone;
}

bool is_array_shape(cudaExtent size, unsigned flags) {
  const bool is_layered = (flags & cudaArrayLayered) != 0;
  const cudaDeviceProp& device = properties();
  const size_t widest = size.depth == 0 ? device.maxTexture2D[0] : device.maxTexture2DLayered[0];
  if (size.width == 0 || size.width > widest || size.height > size_t{65536} ||
      size.depth > size_t{16384}) {
    return false;
  }
  if ((flags & cudaArrayCubemap) != 0) {
    return size.width == size.height && size.depth % 6 == 0 &&
           (is_layered ? size.depth > 0 : size.depth == 6);
  }
  return is_layered ? size.depth > 0 : size.height > 0 || size.depth == 0;
}

template <typename Body>
cudaError_t with_array(cudaArray_const_t array, Body body) {
  return with_context([&] {
    return Handles<cudaArray>::is_valid(array) ? body() : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t describe_texels(const cudaResourceDesc& resource, cudaArray& texels) {
  if (resource.resType == cudaResourceTypeArray) {
    return with_array(resource.res.array.array,
                      [&] { return give(&texels, *resource.res.array.array); });
  }
  const auto& rows = resource.res.pitch2D;
  // Both kinds start with the same two members.
  texels = {static_cast<char*>(rows.devPtr),
            rows.desc,
            {rows.width, rows.height, 0},
            rows.pitchInBytes,
            0};
  if (!is_texel_format(texels.format)) {
    return cudaErrorInvalidChannelDescriptor;
  }
  if (resource.resType == cudaResourceTypeLinear) {
    texels.extent = {resource.res.linear.sizeInBytes / texels.texel_bytes(), 0, 0};
    texels.pitch = 0;
  } else if (resource.resType != cudaResourceTypePitch2D || texels.pitch < texels.row_bytes()) {
    return cudaErrorInvalidValue;
  }
  return valid_if(texels.data != nullptr &&
                  reinterpret_cast<size_t>(texels.data) % properties().textureAlignment == 0 &&
                  texels.pitch % properties().texturePitchAlignment == 0);
}

cudaError_t check_sampling(const cudaChannelFormatDesc& format, const cudaTextureDesc& sampling) {
  const bool is_float = format.f == cudaChannelFormatKindFloat;
  if (sampling.readMode == cudaReadModeNormalizedFloat) {
    return valid_if(format.x < 32, cudaErrorInvalidNormSetting);
  }
  return valid_if(is_float || sampling.filterMode == cudaFilterModePoint,
                  cudaErrorInvalidFilterSetting);
}

cudaError_t destroy_texture(unsigned long long handle) {
  return with_context(
      [&] { return valid_if(handle == 0 || Handles<Texture>::destroy(texture_of(handle))); });
}

}  // namespace

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  return outside_capture([&] {
    if (array == nullptr || format == nullptr || !is_array_shape(extent, flags)) {
      return cudaErrorInvalidValue;
    }
    if (!is_texel_format(*format)) {
      return cudaErrorInvalidChannelDescriptor;
    }
    cudaArray texels{nullptr, *format, extent, 0, flags};
    texels.pitch = texels.row_bytes();
    texels.data = static_cast<char*>(
        memory().allocate(texels.pitch * texels.rows() * texels.slices(), MemoryKind::array));
    return texels.data != nullptr ? give(array, Handles<cudaArray>::create(texels))
                                  : cudaErrorMemoryAllocation;
  });
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  if (array == nullptr) {
    return cudaSuccess;
  }
  return with_array(array, [&] {
    memory().release(array->data, {MemoryKind::array});
    Handles<cudaArray>::destroy(array);
    return wait_for_device();
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  return with_array(array, [&] {
    give(format, array->format);
    give(extent, array->extent);
    give(flags, array->flags);
    return cudaSuccess;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return with_array(array, [&] { return give(format, array->format); });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
  return with_context([&] {
    if (texture == nullptr || resource == nullptr || sampling == nullptr) {
      return cudaErrorInvalidValue;
    }
    if (view != nullptr || sampling->sRGB != 0 || sampling->seamlessCubemap != 0) {
      return cudaErrorNotSupported;
    }
    Texture object{{}, *resource, *sampling};
    cudaError_t status = describe_texels(*resource, object.texels);
    status = status != cudaSuccess ? status : check_sampling(object.texels.format, *sampling);
    return status != cudaSuccess
               ? status
               : give(texture, reinterpret_cast<size_t>(Handles<Texture>::create(object)));
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
  const cudaTextureDesc unfiltered{};
  const bool is_array = resource != nullptr && resource->resType == cudaResourceTypeArray;
  return cudaCreateTextureObject(surface, is_array ? resource : nullptr, &unfiltered, nullptr);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return destroy_texture(texture);
}
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return destroy_texture(surface);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t texture) {
  return record(Handles<Texture>::is_valid(texture_of(texture))
                    ? give(resource, texture_of(texture)->resource)
                    : cudaErrorInvalidValue);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaSurfaceObject_t surface) {
  return cudaGetTextureObjectResourceDesc(resource, surface);
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling,
                                            cudaTextureObject_t texture) {
  return record(Handles<Texture>::is_valid(texture_of(texture))
                    ? give(sampling, texture_of(texture)->sampling)
                    : cudaErrorInvalidValue);
}
