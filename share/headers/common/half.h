// Half precision.
#pragma once

#include "narrow_float.h"

__SYNCLINT_NARROW_FLOAT(__half, __half2, half)
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;

#ifdef __HIP__
__device__ __half unsafeAtomicAdd(__half *, __half);
__device__ __half2 unsafeAtomicAdd(__half2 *, __half2);
#else
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#if __CUDA_ARCH__ >= 600
__device__ __half2 atomicAdd(__half2 *, __half2);
#endif
#if __CUDA_ARCH__ >= 700
__device__ __half atomicAdd(__half *, __half);
#endif
#endif
