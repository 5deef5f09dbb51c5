// Brain floating point.
#pragma once

#include "half.h"

#ifdef __HIP__
__SYNCLINT_NARROW_FLOAT(__hip_bfloat16, __hip_bfloat162, bfloat16)
struct hip_bfloat16 {
  unsigned short data;
  hip_bfloat16() = default;
  __SYNCLINT_BOTH hip_bfloat16(float);
  __SYNCLINT_BOTH operator float() const;
};
__SYNCLINT_NARROW_OPERATORS(hip_bfloat16)
#else
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
__SYNCLINT_NARROW_FLOAT(__nv_bfloat16, __nv_bfloat162, bfloat16)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#if __CUDA_ARCH__ >= 800
__device__ __nv_bfloat16 atomicAdd(__nv_bfloat16 *, __nv_bfloat16);
__device__ __nv_bfloat162 atomicAdd(__nv_bfloat162 *, __nv_bfloat162);
#endif
#endif
