#include <cstring>

#include "runtime/checker.hpp"
#include "runtime/device.hpp"
#include "runtime/memory.hpp"
#include "runtime/streams.hpp"
#include "runtime/textures.hpp"

using namespace cuweld::emulator;

namespace {

/// One side of a copy or fill. Every other shape is a special case of this.
struct Region {
  char* start;
  size_t pitch;
  size_t slice_pitch = 0;
  cudaError_t status = cudaSuccess;
  /// It has been checked already, as part of a variable or an array.
  bool is_checked = false;

  [[nodiscard]] char* row(size_t y, size_t z) const { return start + z * slice_pitch + y * pitch; }
};

Region linear(const void* start, size_t pitch) {
  return {static_cast<char*>(const_cast<void*>(start)), pitch};
}

Region pitched(cudaPitchedPtr memory, cudaPos at, cudaExtent size) {
  const Region whole{static_cast<char*>(memory.ptr), memory.pitch, memory.pitch * memory.ysize};
  const bool fits = size.depth <= 1 || at.y + size.height <= memory.ysize;
  return {whole.row(at.y, at.z) + at.x, whole.pitch, whole.slice_pitch, valid_if(fits)};
}

/// `at.x` and `size.width` count bytes.
Region in_array(cudaArray_const_t array, cudaPos at, cudaExtent size) {
  if (!Handles<cudaArray>::is_valid(array)) {
    return {nullptr, 0, 0, cudaErrorInvalidResourceHandle};
  }
  const bool fits = at.x + size.width <= array->row_bytes() &&
                    at.y + size.height <= array->rows() && at.z + size.depth <= array->slices();
  return {array->row(at.y, at.z) + at.x, array->pitch, array->pitch * array->rows(), valid_if(fits),
          true};
}

/// For the old copies that run on from one row of an array into the next.
Region along_array(cudaArray_const_t array, size_t x, size_t y, size_t bytes) {
  Region region = in_array(array, {x, y, 0}, {0, 1, 1});
  region.pitch = bytes;
  if (region.status == cudaSuccess) {
    region.status = valid_if(y * array->pitch + x + bytes <= array->pitch * array->rows());
  }
  return region;
}

Region in_symbol(const void* symbol, size_t offset, size_t bytes) {
  const std::optional<Allocation> found = memory().find_symbol(symbol, offset + bytes);
  if (!found) {
    return {nullptr, 0, 0, cudaErrorInvalidSymbol};
  }
  return {found->start + offset, bytes, 0,
          valid_if(offset <= found->bytes && bytes <= found->bytes - offset), true};
}

bool is_empty(cudaExtent size) { return size.width == 0 || size.height == 0 || size.depth == 0; }

cudaError_t check(const Region& region, cudaExtent size, bool must_be_known) {
  if (region.status != cudaSuccess || region.is_checked) {
    return region.status;
  }
  if (size.width > region.pitch) {
    return cudaErrorInvalidPitchValue;
  }
  const std::optional<Allocation> found = memory().find(region.start);
  const size_t reach =
      (size.depth - 1) * region.slice_pitch + (size.height - 1) * region.pitch + size.width;
  if constexpr (checker::is_on) {
    checker::check_reach(region.start, reach);
  }
  return valid_if(found ? reach <= found->bytes_from(region.start)
                        : region.start != nullptr && !must_be_known);
}

template <typename Visit>
void for_each_row(cudaExtent size, Visit visit) {
  for (size_t z = 0; z < size.depth; ++z) {
    for (size_t y = 0; y < size.height; ++y) {
      visit(y, z);
    }
  }
}

cudaError_t copy(const Region& to, const Region& from, cudaExtent size, cudaMemcpyKind kind,
                 cudaStream_t stream) {
  return in_stream(stream, [&] {
    if (static_cast<unsigned>(kind) > cudaMemcpyDefault) {
      return cudaErrorInvalidMemcpyDirection;
    }
    if (is_empty(size)) {
      return cudaSuccess;
    }
    const bool is_within_device = kind == cudaMemcpyDeviceToDevice;
    cudaError_t status = check(to, size, is_within_device || kind == cudaMemcpyHostToDevice);
    status = status != cudaSuccess
                 ? status
                 : check(from, size, is_within_device || kind == cudaMemcpyDeviceToHost);
    if (status == cudaSuccess && !has_kernel_fault()) {
      const checker::CheckedOperation operation(stream);
      for_each_row(size, [&](size_t y, size_t z) {
        if constexpr (checker::is_on) {
          checker::copied(to.row(y, z), from.row(y, z), size.width);
        }
        std::memmove(to.row(y, z), from.row(y, z), size.width);
      });
    }
    return status;
  });
}

cudaError_t fill(const Region& region, int value, cudaExtent size, cudaStream_t stream) {
  return in_stream(stream, [&] {
    if (is_empty(size)) {
      return cudaSuccess;
    }
    if (check(region, size, true) != cudaSuccess) {
      return cudaErrorInvalidValue;
    }
    const checker::CheckedOperation operation(stream);
    for_each_row(size, [&](size_t y, size_t z) {
      if constexpr (checker::is_on) {
        checker::copied(region.row(y, z), nullptr, size.width);
      }
      std::memset(region.row(y, z), value, size.width);
    });
    return cudaSuccess;
  });
}

cudaError_t and_wait(cudaError_t status) {
  if constexpr (checker::is_on) {
    checker::host_waits(cudaStream_t{});
  }

  return status != cudaSuccess ? status : record(wait_for_device());
}

cudaMemcpyKind allowing(cudaMemcpyKind kind, cudaMemcpyKind usual) {
  if (kind == usual || kind >= cudaMemcpyDeviceToDevice) {
    return kind;
  }
  // The copy refuses a kind that does not exist, with the error that CUDA gives here.
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
  return static_cast<cudaMemcpyKind>(cudaMemcpyDefault + 1);
}

}  // namespace

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copy(linear(to, to_pitch), linear(from, from_pitch), {width, height, 1}, kind, stream);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t bytes, cudaStream_t stream) {
  return (to_device | from_device) == 0
             ? cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream)
             : record(cudaErrorInvalidDevice);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  if (copy == nullptr || (copy->srcArray == nullptr) == (copy->srcPtr.ptr == nullptr) ||
      (copy->dstArray == nullptr) == (copy->dstPtr.ptr == nullptr)) {
    return record(cudaErrorInvalidValue);
  }
  // With an array on either side, widths count its texels.
  cudaArray_const_t const array = copy->srcArray != nullptr ? copy->srcArray : copy->dstArray;
  const size_t unit = Handles<cudaArray>::is_valid(array) ? array->texel_bytes() : 1;
  const cudaExtent size{copy->extent.width * unit, copy->extent.height, copy->extent.depth};
  const auto side = [&](cudaArray_const_t texels, cudaPitchedPtr memory, cudaPos at) {
    return texels != nullptr ? in_array(texels, {at.x * unit, at.y, at.z}, size)
                             : pitched(memory, at, size);
  };
  return ::copy(side(copy->dstArray, copy->dstPtr, copy->dstPos),
                side(copy->srcArray, copy->srcPtr, copy->srcPos), size, copy->kind, stream);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy(in_symbol(symbol, offset, bytes), linear(from, bytes), {bytes, 1, 1},
              allowing(kind, cudaMemcpyHostToDevice), stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return copy(linear(to, bytes), in_symbol(symbol, offset, bytes), {bytes, 1, 1},
              allowing(kind, cudaMemcpyDeviceToHost), stream);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy(along_array(to, x, y, bytes), linear(from, bytes), {bytes, 1, 1},
              allowing(kind, cudaMemcpyHostToDevice), stream);
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy(linear(to, bytes), along_array(from, x, y, bytes), {bytes, 1, 1},
              allowing(kind, cudaMemcpyDeviceToHost), stream);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  const cudaExtent size{width, height, 1};
  return copy(in_array(to, {x, y, 0}, size), linear(from, pitch), size,
              allowing(kind, cudaMemcpyHostToDevice), stream);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  const cudaExtent size{width, height, 1};
  return copy(linear(to, pitch), in_array(from, {x, y, 0}, size), size,
              allowing(kind, cudaMemcpyDeviceToHost), stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x, size_t from_y,
                                     size_t width, size_t height, cudaMemcpyKind kind) {
  const cudaExtent size{width, height, 1};
  return copy(in_array(to, {to_x, to_y, 0}, size), in_array(from, {from_x, from_y, 0}, size), size,
              allowing(kind, cudaMemcpyDeviceToDevice), nullptr);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr memory, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return fill(pitched(memory, {}, extent), value, extent, stream);
}

cudaError_t cudaMemset2DAsync(void* memory, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return fill(linear(memory, pitch), value, {width, height, 1}, stream);
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t stream) {
  return cudaMemset2DAsync(memory, bytes, value, bytes, 1, stream);
}

// The forms without a stream use the default one. Copies then wait for it, and fills do not.

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyAsync(to, from, bytes, kind));
}
cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes) {
  return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes);
}
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return and_wait(cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind));
}
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return and_wait(cudaMemcpy3DAsync(copy));
}
cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind));
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind));
}
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyToArrayAsync(to, x, y, from, bytes, kind));
}
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return and_wait(cudaMemcpyFromArrayAsync(to, from, x, y, bytes, kind));
}
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return and_wait(cudaMemcpy2DToArrayAsync(to, x, y, from, pitch, width, height, kind));
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return and_wait(cudaMemcpy2DFromArrayAsync(to, pitch, from, x, y, width, height, kind));
}
cudaError_t cudaMemset(void* memory, int value, size_t bytes) {
  return cudaMemsetAsync(memory, value, bytes);
}
cudaError_t cudaMemset2D(void* memory, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset2DAsync(memory, pitch, value, width, height);
}
cudaError_t cudaMemset3D(cudaPitchedPtr memory, int value, cudaExtent extent) {
  return cudaMemset3DAsync(memory, value, extent);
}
