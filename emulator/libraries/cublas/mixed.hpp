#pragma once

#include "libraries/cublas/products.hpp"
#include "libraries/cublas/vectors.hpp"

// The routines whose names end in Ex. Each refuses the mixes of types that cuBLAS does not have,
// and is otherwise the routine of the same name.
namespace cuweld::emulator::cublas::mixed {

cublasStatus_t amax(const Call& call, Index n, const Operand& x, const Array& result);
cublasStatus_t amin(const Call& call, Index n, const Operand& x, const Array& result);
cublasStatus_t asum(const Call& call, Index n, const Operand& x, const Array& result,
                    cudaDataType execution);
cublasStatus_t nrm2(const Call& call, Index n, const Operand& x, const Array& result,
                    cudaDataType execution);
cublasStatus_t dot(const Call& call, Index n, const Operand& x, const Operand& y,
                   const Array& result, Conjugate of_x, cudaDataType execution);
cublasStatus_t axpy(const Call& call, Index n, const Array& alpha, const Operand& x,
                    const Operand& y, cudaDataType execution);
cublasStatus_t scal(const Call& call, Index n, const Array& alpha, const Operand& x,
                    cudaDataType execution);
cublasStatus_t copy(const Call& call, Index n, const Operand& x, const Operand& y);
cublasStatus_t exchange(const Call& call, Index n, const Operand& x, const Operand& y);
cublasStatus_t rot(const Call& call, Index n, const Operand& x, const Operand& y, const Array& c,
                   const Array& s, cudaDataType execution);

/// `factors` is the type of alpha and beta.
cublasStatus_t gemm(const Call& call, const GemmShape& shape, const void* alpha, const Operand& a,
                    const Operand& b, const void* beta, const Operand& c, cudaDataType factors);
cublasStatus_t gemm(const Call& call, const GemmShape& shape, const void* alpha, const Operand& a,
                    const Operand& b, const void* beta, const Operand& c,
                    cublasComputeType_t compute, cublasGemmAlgo_t algorithm);

}  // namespace cuweld::emulator::cublas::mixed
