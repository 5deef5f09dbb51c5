// The driver API's types and its commonest functions.
#pragma once

#include <stdint.h>

#define __cuda_cuda_h__
#define CUDA_VERSION __SYNCLINT_CUDA_VERSION
#define CUDAAPI

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr, CUmemGenericAllocationHandle,
    CUtexObject;
typedef struct CUctx_st *CUcontext;
typedef struct CUevent_st *CUevent;
typedef struct CUfunc_st *CUfunction;
typedef struct CUmod_st *CUmodule;
typedef struct CUstream_st *CUstream;
typedef enum cudaError_enum {
  CUDA_SUCCESS,
  CUDA_ERROR_INVALID_VALUE,
  CUDA_ERROR_OUT_OF_MEMORY,
  CUDA_ERROR_NOT_INITIALIZED,
  CUDA_ERROR_DEINITIALIZED,
  CUDA_ERROR_NOT_FOUND,
  CUDA_ERROR_UNKNOWN
} CUresult;

// Tensor maps, which kernels take as arguments.
struct alignas(64) CUtensorMap {
  cuuint64_t opaque[16];
};
#define _TYPE(name) CU_TENSOR_MAP_DATA_TYPE_##name
enum CUtensorMapDataType {
  _TYPE(UINT8),
  _TYPE(UINT16),
  _TYPE(UINT32),
  _TYPE(INT32),
  _TYPE(UINT64),
  _TYPE(INT64),
  _TYPE(FLOAT16),
  _TYPE(FLOAT32),
  _TYPE(FLOAT64),
  _TYPE(BFLOAT16),
  _TYPE(FLOAT32_FTZ),
  _TYPE(TFLOAT32),
  _TYPE(TFLOAT32_FTZ),
  _TYPE(16U4_ALIGN8B),
  _TYPE(16U4_ALIGN16B),
  _TYPE(16U6_ALIGN16B)
};
#undef _TYPE
enum CUtensorMapInterleave {
  CU_TENSOR_MAP_INTERLEAVE_NONE,
  CU_TENSOR_MAP_INTERLEAVE_16B,
  CU_TENSOR_MAP_INTERLEAVE_32B
};
enum CUtensorMapSwizzle {
  CU_TENSOR_MAP_SWIZZLE_NONE,
  CU_TENSOR_MAP_SWIZZLE_32B,
  CU_TENSOR_MAP_SWIZZLE_64B,
  CU_TENSOR_MAP_SWIZZLE_128B,
  CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B,
  CU_TENSOR_MAP_SWIZZLE_128B_ATOM_64B
};
enum CUtensorMapL2promotion {
  CU_TENSOR_MAP_L2_PROMOTION_NONE,
  CU_TENSOR_MAP_L2_PROMOTION_L2_64B,
  CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
  CU_TENSOR_MAP_L2_PROMOTION_L2_256B
};
enum CUtensorMapFloatOOBfill {
  CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
  CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA
};

CUresult cuCtxCreate(...), cuCtxDestroy(...), cuCtxGetCurrent(...),
    cuCtxSetCurrent(...), cuCtxSynchronize(...), cuDeviceGet(...),
    cuDeviceGetAttribute(...), cuDeviceGetCount(...), cuDeviceGetName(...),
    cuGetErrorName(...), cuGetErrorString(...), cuInit(...),
    cuLaunchKernel(...), cuMemAlloc(...), cuMemFree(...), cuMemcpyDtoH(...),
    cuMemcpyHtoD(...), cuMemsetD32Async(...), cuMemsetD16Async(...),
    cuMemsetD8Async(...), cuModuleGetFunction(...), cuModuleLoad(...),
    cuModuleLoadData(...), cuModuleUnload(...), cuPointerGetAttribute(...),
    cuStreamSynchronize(...), cuTensorMapEncodeIm2col(...),
    cuTensorMapEncodeTiled(...);
