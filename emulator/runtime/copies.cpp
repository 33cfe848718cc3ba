#include "runtime/copies.hpp"

#include <cstring>

#include "runtime/errors.hpp"
#include "runtime/memory.hpp"
#include "runtime/textures.hpp"

namespace cuweld::emulator {
namespace {

Side in_symbol(const void* symbol, size_t offset, size_t bytes) {
  const std::optional<Allocation> found = memory().find_symbol(symbol, offset + bytes);
  if (!found) {
    return {{}, cudaErrorInvalidSymbol};
  }
  return {{found->start + offset, bytes},
          valid_if(offset <= found->bytes && bytes <= found->bytes - offset),
          true};
}

bool is_empty(cudaExtent size) { return size.width == 0 || size.height == 0 || size.depth == 0; }

cudaError_t check(const Side& side, cudaExtent size, bool must_be_known) {
  if (side.status != cudaSuccess || side.is_checked) {
    return side.status;
  }
  const Rows& rows = side.rows;
  if (size.width > rows.pitch) {
    return cudaErrorInvalidPitchValue;
  }
  const std::optional<Allocation> found = memory().find(rows.start);
  const size_t reach =
      (size.depth - 1) * rows.slice_pitch + (size.height - 1) * rows.pitch + size.width;
  if (found && reach <= found->bytes_from(rows.start)) {
    return cudaSuccess;
  }
  if constexpr (checker::is_on) {
    checker::check_reach(rows.start, reach);
  }
  return valid_if(!found && rows.start != nullptr && !must_be_known);
}

template <typename Visit>
void for_each_row(cudaExtent size, Visit visit) {
  for (size_t z = 0; z < size.depth; ++z) {
    for (size_t y = 0; y < size.height; ++y) {
      visit(y, z);
    }
  }
}

}  // namespace

Side linear(const void* start, size_t pitch) {
  return {{static_cast<char*>(const_cast<void*>(start)), pitch}};
}

Side pitched(cudaPitchedPtr memory, cudaPos at, cudaExtent size) {
  const Rows whole{static_cast<char*>(memory.ptr), memory.pitch, memory.pitch * memory.ysize};
  const bool fits = size.depth <= 1 || at.y + size.height <= memory.ysize;
  return {{whole.row(at.y, at.z) + at.x, whole.pitch, whole.slice_pitch}, valid_if(fits)};
}

Side in_array(cudaArray_const_t array, cudaPos at, cudaExtent size) {
  if (!Handles<cudaArray>::is_valid(array)) {
    return {{}, cudaErrorInvalidResourceHandle};
  }
  const bool fits = at.x + size.width <= array->row_bytes() &&
                    at.y + size.height <= array->rows() && at.z + size.depth <= array->slices();
  return {{array->row(at.y, at.z) + at.x, array->pitch, array->pitch * array->rows()},
          valid_if(fits),
          true};
}

Side along_array(cudaArray_const_t array, size_t x, size_t y, size_t bytes) {
  Side side = in_array(array, {x, y, 0}, {0, 1, 1});
  side.rows.pitch = bytes;
  if (side.status == cudaSuccess) {
    side.status = valid_if(y * array->pitch + x + bytes <= array->pitch * array->rows());
  }
  return side;
}

cudaMemcpyKind allowing(cudaMemcpyKind kind, cudaMemcpyKind usual) {
  if (kind == usual || kind >= cudaMemcpyDeviceToDevice) {
    return kind;
  }
  // The copy refuses a kind that does not exist, with the error that CUDA gives here.
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
  return static_cast<cudaMemcpyKind>(cudaMemcpyDefault + 1);
}

Described copying(const Side& to, const Side& from, cudaExtent size, cudaMemcpyKind kind) {
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault) {
    return cudaErrorInvalidMemcpyDirection;
  }
  if (is_empty(size)) {
    return Nothing{};
  }
  const bool is_within_device = kind == cudaMemcpyDeviceToDevice;
  cudaError_t status = check(to, size, is_within_device || kind == cudaMemcpyHostToDevice);
  if (status == cudaSuccess) {
    status = check(from, size, is_within_device || kind == cudaMemcpyDeviceToHost);
  }
  if (status != cudaSuccess) {
    return status;
  }
  return Copy{to.rows, from.rows, size, kind};
}

Described filling(const Side& side, cudaExtent size, unsigned value, unsigned value_bytes) {
  if (is_empty(size)) {
    return Nothing{};
  }
  if (check(side, size, true) != cudaSuccess) {
    return cudaErrorInvalidValue;
  }
  return Fill{side.rows, size, value, value_bytes};
}

Described describe_copy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return copying(linear(to, bytes), linear(from, bytes), {bytes, 1, 1}, kind);
}

Described describe_copy(const cudaMemcpy3DParms* parameters) {
  if (parameters == nullptr ||
      (parameters->srcArray == nullptr) == (parameters->srcPtr.ptr == nullptr) ||
      (parameters->dstArray == nullptr) == (parameters->dstPtr.ptr == nullptr)) {
    return cudaErrorInvalidValue;
  }
  // With an array on either side, widths count its texels.
  cudaArray_const_t const array =
      parameters->srcArray != nullptr ? parameters->srcArray : parameters->dstArray;
  const size_t unit = Handles<cudaArray>::is_valid(array) ? array->texel_bytes() : 1;
  const cudaExtent size{parameters->extent.width * unit, parameters->extent.height,
                        parameters->extent.depth};
  const auto side_of = [&](cudaArray_const_t texels, cudaPitchedPtr memory, cudaPos at) {
    return texels != nullptr ? in_array(texels, {at.x * unit, at.y, at.z}, size)
                             : pitched(memory, at, size);
  };
  Described described =
      copying(side_of(parameters->dstArray, parameters->dstPtr, parameters->dstPos),
              side_of(parameters->srcArray, parameters->srcPtr, parameters->srcPos), size,
              parameters->kind);
  if (auto* const checked = described.work.as<Copy>()) {
    checked->parameters = *parameters;
  }
  return described;
}

Described describe_copy_to_symbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                                  cudaMemcpyKind kind) {
  return copying(in_symbol(symbol, offset, bytes), linear(from, bytes), {bytes, 1, 1},
                 allowing(kind, cudaMemcpyHostToDevice));
}

Described describe_copy_from_symbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind) {
  return copying(linear(to, bytes), in_symbol(symbol, offset, bytes), {bytes, 1, 1},
                 allowing(kind, cudaMemcpyDeviceToHost));
}

Described describe_fill(const cudaMemsetParams* parameters) {
  const unsigned unit = parameters != nullptr ? parameters->elementSize : 0;
  if ((unit != 1 && unit != 2 && unit != 4) ||
      reinterpret_cast<size_t>(parameters->dst) % unit != 0) {
    return cudaErrorInvalidValue;
  }
  const cudaExtent size{parameters->width * unit, parameters->height, 1};
  const size_t pitch = size.height > 1 ? parameters->pitch : size.width;
  return filling(linear(parameters->dst, pitch), size, parameters->value, unit);
}

void perform(const Copy& copy, checker::Step step) {
  const checker::CheckedOperation operation(step);
  for_each_row(copy.size, [&](size_t y, size_t z) {
    if constexpr (checker::is_on) {
      checker::copied(copy.to.row(y, z), copy.from.row(y, z), copy.size.width);
    }
    std::memmove(copy.to.row(y, z), copy.from.row(y, z), copy.size.width);
  });
}

void perform(const Fill& fill, checker::Step step) {
  const checker::CheckedOperation operation(step);
  for_each_row(fill.size, [&](size_t y, size_t z) {
    char* const row = fill.to.row(y, z);
    if constexpr (checker::is_on) {
      checker::copied(row, nullptr, fill.size.width);
    }
    if (fill.value_bytes == 4) {
      std::fill_n(reinterpret_cast<std::uint32_t*>(row), fill.size.width / 4, fill.value);
    } else if (fill.value_bytes == 2) {
      std::fill_n(reinterpret_cast<std::uint16_t*>(row), fill.size.width / 2, fill.value);
    } else {
      std::memset(row, static_cast<int>(fill.value), fill.size.width);
    }
  });
}

}  // namespace cuweld::emulator
