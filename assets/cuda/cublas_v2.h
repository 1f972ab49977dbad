// cuBLAS's matrix products, which programs use as a yardstick, and what goes with them.
#pragma once

#include "cuda_runtime.h"

#ifdef __cplusplus
#include "cuda_fp16.h"
#endif

typedef struct cublasContext *cublasHandle_t;

typedef enum {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH = 8,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR = 14,
  CUBLAS_STATUS_NOT_SUPPORTED = 15,
  CUBLAS_STATUS_LICENSE_ERROR = 16,
} cublasStatus_t;

typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } cublasGemmAlgo_t;

typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC = 69,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF = 75,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
} cublasComputeType_t;

typedef enum cudaDataType_t { CUDA_R_32F, CUDA_R_64F, CUDA_R_16F } cudaDataType, cudaDataType_t;

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasSgemm cublasSgemm_v2
#define cublasDgemm cublasDgemm_v2

// What every product's parameters begin with.
#define UPSWEEP_GEMM_SHAPE \
  cublasHandle_t handle, cublasOperation_t a_op, cublasOperation_t b_op, int m, int n, int k
#define UPSWEEP_GEMM(name, T)                                                              \
  cublasStatus_t name(UPSWEEP_GEMM_SHAPE, const T *alpha, const T *a, int lda, const T *b, \
                      int ldb, const T *beta, T *c, int ldc);
#define UPSWEEP_BATCHED_GEMM(name, T)                                                              \
  cublasStatus_t name(UPSWEEP_GEMM_SHAPE, const T *alpha, const T *a, int lda, long long a_stride, \
                      const T *b, int ldb, long long b_stride, const T *beta, T *c, int ldc,       \
                      long long c_stride, int batches);
#define UPSWEEP_TYPED_OPERANDS(T)                                                                  \
  const T *alpha, const void *a, cudaDataType a_type, int lda, const void *b, cudaDataType b_type, \
      int ldb, const T *beta, void *c, cudaDataType c_type, int ldc

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetVector(int count, int size, const void *from, int from_step, void *to,
                               int to_step);
cublasStatus_t cublasGetVector(int count, int size, const void *from, int from_step, void *to,
                               int to_step);
cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void *from, int from_step,
                               void *to, int to_step);
cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void *from, int from_step,
                               void *to, int to_step);

UPSWEEP_GEMM(cublasSgemm, float)
UPSWEEP_GEMM(cublasDgemm, double)
UPSWEEP_BATCHED_GEMM(cublasSgemmStridedBatched, float)
UPSWEEP_BATCHED_GEMM(cublasDgemmStridedBatched, double)
cublasStatus_t cublasSgemmEx(UPSWEEP_GEMM_SHAPE, UPSWEEP_TYPED_OPERANDS(float));
cublasStatus_t cublasGemmEx(UPSWEEP_GEMM_SHAPE, UPSWEEP_TYPED_OPERANDS(void),
                            cublasComputeType_t compute, cublasGemmAlgo_t algorithm);

#ifdef __cplusplus
UPSWEEP_GEMM(cublasHgemm, __half)
}

// The form from before CUDA 11.
inline cublasStatus_t cublasGemmEx(UPSWEEP_GEMM_SHAPE, UPSWEEP_TYPED_OPERANDS(void),
                                   cudaDataType compute, cublasGemmAlgo_t algorithm) {
  const cublasComputeType_t computes[] = {CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_64F,
                                          CUBLAS_COMPUTE_16F};
  return cublasGemmEx(handle, a_op, b_op, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c,
                      c_type, ldc, computes[compute], algorithm);
}
#endif
