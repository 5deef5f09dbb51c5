// ATen's helpers for kernels. Many extensions have their own under the
// same names, so only the headers that really declare them lead here.
#pragma once

#include "extension.h"

#define CUDA_KERNEL_LOOP_TYPE(i, n, Index)                                     \
  for (Index i = blockIdx.x * blockDim.x + threadIdx.x; i < (n);               \
       i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)

// On ROCm they ignore the mask.
#ifdef __HIP__
#define __SYNCLINT_TORCH_CALL(name, mask, ...) name(__VA_ARGS__)
#else
#define __SYNCLINT_TORCH_CALL(name, mask, ...) name##_sync(mask, __VA_ARGS__)
#endif

#define __SYNCLINT_TORCH_SHUFFLE(name, intrinsic)                              \
  template <class Value>                                                       \
  __device__ Value name(Value value, int lane, int width = warpSize,           \
                        unsigned mask = ~0u) {                                 \
    return __SYNCLINT_TORCH_CALL(intrinsic, mask,                              \
                                 at::opmath_type<Value>(value), lane, width);  \
  }
__SYNCLINT_TORCH_SHUFFLE(WARP_SHFL, __shfl)
__SYNCLINT_TORCH_SHUFFLE(WARP_SHFL_DOWN, __shfl_down)
__SYNCLINT_TORCH_SHUFFLE(WARP_SHFL_UP, __shfl_up)
__SYNCLINT_TORCH_SHUFFLE(WARP_SHFL_XOR, __shfl_xor)

__device__ inline auto WARP_BALLOT(int predicate, unsigned mask = ~0u) {
  return __SYNCLINT_TORCH_CALL(__ballot, mask, predicate);
}
__device__ inline void WARP_SYNC(unsigned mask = ~0u) {
#ifndef __HIP__
  __syncwarp(mask);
#endif
}
__device__ inline auto ACTIVE_MASK() { return __activemask(); }
