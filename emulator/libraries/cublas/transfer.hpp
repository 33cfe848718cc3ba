#pragma once

#include <cstdint>
#include <optional>

#include "cuweld/cublas_types.h"
#include "driver_types.h"

namespace cuweld::emulator::cublas {

/// A vector is a matrix of one row.
struct TransferShape {
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t element_bytes;
};

/// Copies between the host and the device. Without a stream, it waits for the copy.
cublasStatus_t transfer(const TransferShape& shape, const void* from, std::int64_t ld_from,
                        void* to, std::int64_t ld_to, cudaMemcpyKind direction,
                        std::optional<cudaStream_t> stream);

}  // namespace cuweld::emulator::cublas
