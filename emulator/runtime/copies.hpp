#pragma once

#include "runtime/work.hpp"

// Checks and does copies and fills. One of no bytes is described as Nothing.
namespace cuweld::emulator {

/// One side of a copy or fill, before it has been checked.
struct Side {
  Rows rows;
  cudaError_t status = cudaSuccess;
  /// It has been checked already, as part of a variable or an array.
  bool is_checked = false;
};

Side linear(const void* start, size_t pitch);
Side pitched(cudaPitchedPtr memory, cudaPos at, cudaExtent size);
/// `at.x` and `size.width` count bytes.
Side in_array(cudaArray_const_t array, cudaPos at, cudaExtent size);
/// For the old copies that run on from one row of an array into the next.
Side along_array(cudaArray_const_t array, size_t x, size_t y, size_t bytes);

/// For a copy that has the device on one side: `kind`, or one that is refused if it disagrees.
cudaMemcpyKind allowing(cudaMemcpyKind kind, cudaMemcpyKind usual);

Described copying(const Side& to, const Side& from, cudaExtent size, cudaMemcpyKind kind);
Described filling(const Side& side, cudaExtent size, unsigned value, unsigned value_bytes = 1);

// The forms that streams and graphs both have.
Described describe_copy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
Described describe_copy(const cudaMemcpy3DParms* parameters);
Described describe_copy_to_symbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                                  cudaMemcpyKind kind);
Described describe_copy_from_symbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind);
Described describe_fill(const cudaMemsetParams* parameters);

void perform(const Copy& copy, checker::Step step);
void perform(const Fill& fill, checker::Step step);

}  // namespace cuweld::emulator
