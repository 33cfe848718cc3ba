#pragma once

#include "libraries/cublas/matrix.hpp"

// The routines that make each entry of a matrix from the same entry of others.
namespace cuweld::emulator::cublas {

/// c = alpha a + beta b
cublasStatus_t geam(const Call& call, const Array& alpha, const Matrix& a, const Array& beta,
                    const Matrix& b, const Matrix& c);
/// c = diag(x) a, or with the diagonal on the right.
cublasStatus_t dgmm(const Call& call, cublasSideMode_t side, const Matrix& a, const Operand& x,
                    const Matrix& c);
/// Copies a triangle into another layout.
cublasStatus_t repack(const Call& call, const Matrix& from, const Matrix& to);

}  // namespace cuweld::emulator::cublas
