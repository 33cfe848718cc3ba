#include "libraries/cublas/mixed.hpp"

#include <array>

namespace cuweld::emulator::cublas::mixed {
namespace {

cudaDataType type(const Operand& x) { return x.array.type(); }

/// The type in which level 1 works on a vector, if it does.
std::optional<cudaDataType> execution_for(const Operand& x) {
  switch (type(x)) {
    case CUDA_R_16F:
    case CUDA_R_16BF:
      return CUDA_R_32F;
    case CUDA_R_32F:
    case CUDA_R_64F:
    case CUDA_C_32F:
    case CUDA_C_64F:
      return type(x);
    default:
      return std::nullopt;
  }
}

bool is_pair(const Operand& x, const Operand& y) { return execution_for(x) && type(x) == type(y); }

struct GemmTypes {
  cudaDataType factors;
  cudaDataType a_and_b;
  cudaDataType c;

  bool operator==(const GemmTypes&) const = default;
};

constexpr std::array gemm_types = std::to_array<GemmTypes>({
    {CUDA_R_16F, CUDA_R_16F, CUDA_R_16F},
    {CUDA_R_32I, CUDA_R_8I, CUDA_R_32I},
    {CUDA_R_32F, CUDA_R_8I, CUDA_R_32F},
    {CUDA_R_32F, CUDA_R_16F, CUDA_R_16F},
    {CUDA_R_32F, CUDA_R_16F, CUDA_R_32F},
    {CUDA_R_32F, CUDA_R_16BF, CUDA_R_16BF},
    {CUDA_R_32F, CUDA_R_16BF, CUDA_R_32F},
    {CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUDA_R_64F, CUDA_R_64F, CUDA_R_64F},
    {CUDA_C_32F, CUDA_C_8I, CUDA_C_32F},
    {CUDA_C_32F, CUDA_C_32F, CUDA_C_32F},
    {CUDA_C_64F, CUDA_C_64F, CUDA_C_64F},
});

std::optional<cudaDataType> factors_for(cublasComputeType_t compute, bool are_complex) {
  switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
      return CUDA_R_16F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
      return CUDA_R_32I;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
    case CUBLAS_COMPUTE_32F_EMULATED_16BFX9:
      return are_complex ? CUDA_C_32F : CUDA_R_32F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
    case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
      return are_complex ? CUDA_C_64F : CUDA_R_64F;
    default:
      return std::nullopt;
  }
}

bool is_known(cublasGemmAlgo_t algorithm) {
  return (algorithm >= CUBLAS_GEMM_DEFAULT && algorithm <= CUBLAS_GEMM_ALGO23) ||
         (algorithm >= CUBLAS_GEMM_DEFAULT_TENSOR_OP &&
          algorithm <= CUBLAS_GEMM_ALGO15_TENSOR_OP) ||
         algorithm == CUBLAS_GEMM_AUTOTUNE;
}

/// A GPU multiplies 8-bit integers four at a time.
bool is_in_whole_words(const Operand& a) {
  return a.step % 4 == 0 && reinterpret_cast<std::uintptr_t>(a.array.start()) % 4 == 0;
}

}  // namespace

cublasStatus_t amax(const Call& call, Index n, const Operand& x, const Array& result) {
  return execution_for(x) ? cublas::amax(call, n, x, result) : call.unsupported();
}

cublasStatus_t amin(const Call& call, Index n, const Operand& x, const Array& result) {
  return execution_for(x) ? cublas::amin(call, n, x, result) : call.unsupported();
}

cublasStatus_t asum(const Call& call, Index n, const Operand& x, const Array& result,
                    cudaDataType execution) {
  if (execution != execution_for(x) || result.type() != part_of(execution)) {
    return call.unsupported();
  }
  return cublas::asum(call, n, x, result);
}

cublasStatus_t nrm2(const Call& call, Index n, const Operand& x, const Array& result,
                    cudaDataType execution) {
  const std::optional<cudaDataType> usual = execution_for(x);
  if (!usual || execution != part_of(*usual) || result.type() != part_of(type(x))) {
    return call.unsupported();
  }
  return cublas::nrm2(call, n, x, result);
}

cublasStatus_t dot(const Call& call, Index n, const Operand& x, const Operand& y,
                   const Array& result, Conjugate of_x, cudaDataType execution) {
  if (!is_pair(x, y) || execution != execution_for(x) || result.type() != type(x)) {
    return call.unsupported();
  }
  return cublas::dot(call, n, x, y, result, of_x);
}

cublasStatus_t axpy(const Call& call, Index n, const Array& alpha, const Operand& x,
                    const Operand& y, cudaDataType execution) {
  if (!is_pair(x, y) || execution != execution_for(x) || alpha.type() != execution) {
    return call.unsupported();
  }
  return cublas::axpy(call, n, alpha, x, y);
}

cublasStatus_t scal(const Call& call, Index n, const Array& alpha, const Operand& x,
                    cudaDataType execution) {
  if (execution != execution_for(x) || alpha.type() != execution) {
    return call.unsupported();
  }
  return cublas::scal(call, n, alpha, x);
}

cublasStatus_t copy(const Call& call, Index n, const Operand& x, const Operand& y) {
  return is_pair(x, y) ? cublas::copy(call, n, x, y) : call.unsupported();
}

cublasStatus_t exchange(const Call& call, Index n, const Operand& x, const Operand& y) {
  return is_pair(x, y) ? cublas::exchange(call, n, x, y) : call.unsupported();
}

cublasStatus_t rot(const Call& call, Index n, const Operand& x, const Operand& y, const Array& c,
                   const Array& s, cudaDataType execution) {
  if (!is_pair(x, y) || execution != execution_for(x) ||
      (s.type() != type(x) && s.type() != part_of(type(x)))) {
    return call.unsupported();
  }
  return cublas::rot(call, n, x, y, {c.start(), part_of(c.type())}, s);
}

cublasStatus_t gemm(const Call& call, const GemmShape& shape, const void* alpha, const Operand& a,
                    const Operand& b, const void* beta, const Operand& c, cudaDataType factors) {
  const GemmTypes types{factors, type(a), type(c)};
  if (type(a) != type(b) ||
      std::find(gemm_types.begin(), gemm_types.end(), types) == gemm_types.end()) {
    return call.unsupported();
  }
  if (factors == CUDA_R_32I && !(is_in_whole_words(a) && is_in_whole_words(b))) {
    return call.unsupported();
  }
  return cublas::gemm(call, shape, {alpha, factors}, a, b, {beta, factors}, c);
}

cublasStatus_t gemm(const Call& call, const GemmShape& shape, const void* alpha, const Operand& a,
                    const Operand& b, const void* beta, const Operand& c,
                    cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
  if (const cublasStatus_t error =
          call.check({problem_if(!is_known(algorithm), "the algorithm is unknown")})) {
    return error;
  }
  const std::optional<cudaDataType> factors = factors_for(compute, is_complex(type(c)));
  return factors ? gemm(call, shape, alpha, a, b, beta, c, *factors) : call.unsupported();
}

}  // namespace cuweld::emulator::cublas::mixed
