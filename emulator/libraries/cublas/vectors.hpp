#pragma once

#include "libraries/cublas/matrix.hpp"

// Level 1. A length that is zero or negative is no error here, and neither is an increment of zero.
namespace cuweld::emulator::cublas {

enum class Conjugate { no, yes };

cublasStatus_t amax(const Call& call, Index n, const Operand& x, const Array& result);
cublasStatus_t amin(const Call& call, Index n, const Operand& x, const Array& result);
cublasStatus_t asum(const Call& call, Index n, const Operand& x, const Array& result);
cublasStatus_t nrm2(const Call& call, Index n, const Operand& x, const Array& result);
cublasStatus_t dot(const Call& call, Index n, const Operand& x, const Operand& y,
                   const Array& result, Conjugate of_x);

cublasStatus_t axpy(const Call& call, Index n, const Array& alpha, const Operand& x,
                    const Operand& y);
cublasStatus_t scal(const Call& call, Index n, const Array& alpha, const Operand& x);
cublasStatus_t copy(const Call& call, Index n, const Operand& x, const Operand& y);
cublasStatus_t exchange(const Call& call, Index n, const Operand& x, const Operand& y);
cublasStatus_t rot(const Call& call, Index n, const Operand& x, const Operand& y, const Array& c,
                   const Array& s);
cublasStatus_t rotm(const Call& call, Index n, const Operand& x, const Operand& y,
                    const Array& parameters);

// These two make the arguments of rot and rotm. They are in rotations.cpp.
cublasStatus_t rotg(const Call& call, const Array& a, const Array& b, const Array& c,
                    const Array& s);
cublasStatus_t rotmg(const Call& call, const Array& d1, const Array& d2, const Array& x1,
                     const Array& y1, const Array& parameters);

}  // namespace cuweld::emulator::cublas
