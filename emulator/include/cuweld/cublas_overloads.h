// Before CUDA 11, GemmEx named its arithmetic by a cudaDataType. C++ programs still may.
#pragma once

// The pedantic types differ only on a GPU, so the handle's math mode plays no part.
inline cublasStatus_t cublasMigrateComputeType(cublasHandle_t, cudaDataType data_type,
                                               cublasComputeType_t* compute_type) {
  if (data_type == CUDA_R_16F) {
    *compute_type = CUBLAS_COMPUTE_16F;
  } else if (data_type == CUDA_R_32F || data_type == CUDA_C_32F) {
    *compute_type = CUBLAS_COMPUTE_32F;
  } else if (data_type == CUDA_R_64F || data_type == CUDA_C_64F) {
    *compute_type = CUBLAS_COMPUTE_64F;
  } else if (data_type == CUDA_R_32I) {
    *compute_type = CUBLAS_COMPUTE_32I;
  } else {
    return CUBLAS_STATUS_NOT_SUPPORTED;
  }
  return CUBLAS_STATUS_SUCCESS;
}

inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                                   cublasOperation_t transb, int m, int n, int k, const void* alpha,
                                   const void* a, cudaDataType a_type, int lda, const void* b,
                                   cudaDataType b_type, int ldb, const void* beta, void* c,
                                   cudaDataType c_type, int ldc, cudaDataType data_type,
                                   cublasGemmAlgo_t algorithm) {
  cublasComputeType_t compute_type = CUBLAS_COMPUTE_32F;
  const cublasStatus_t status = cublasMigrateComputeType(handle, data_type, &compute_type);
  if (status != CUBLAS_STATUS_SUCCESS) {
    return status;
  }
  return cublasGemmEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta,
                      c, c_type, ldc, compute_type, algorithm);
}

inline cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                          cublasOperation_t transb, int m, int n, int k,
                                          const void* alpha, const void* const a[],
                                          cudaDataType a_type, int lda, const void* const b[],
                                          cudaDataType b_type, int ldb, const void* beta,
                                          void* const c[], cudaDataType c_type, int ldc, int batch,
                                          cudaDataType data_type, cublasGemmAlgo_t algorithm) {
  cublasComputeType_t compute_type = CUBLAS_COMPUTE_32F;
  const cublasStatus_t status = cublasMigrateComputeType(handle, data_type, &compute_type);
  if (status != CUBLAS_STATUS_SUCCESS) {
    return status;
  }
  return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                             beta, c, c_type, ldc, batch, compute_type, algorithm);
}

inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType a_type, int lda, long long stride_a,
    const void* b, cudaDataType b_type, int ldb, long long stride_b, const void* beta, void* c,
    cudaDataType c_type, int ldc, long long stride_c, int batch, cudaDataType data_type,
    cublasGemmAlgo_t algorithm) {
  cublasComputeType_t compute_type = CUBLAS_COMPUTE_32F;
  const cublasStatus_t status = cublasMigrateComputeType(handle, data_type, &compute_type);
  if (status != CUBLAS_STATUS_SUCCESS) {
    return status;
  }
  return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda,
                                    stride_a, b, b_type, ldb, stride_b, beta, c, c_type, ldc,
                                    stride_c, batch, compute_type, algorithm);
}
