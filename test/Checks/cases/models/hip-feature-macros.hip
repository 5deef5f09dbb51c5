// RUN: expect %s
// HIP's headers define __HIP_ARCH_HAS_WARP_SHUFFLE__ as 1 in device code.
#include <hip/hip_runtime.h>
__global__ void k(float *data) {
#if __HIP_ARCH_HAS_WARP_SHUFFLE__
  if (threadIdx.x < 64) {
    data[threadIdx.x] = __shfl_down(data[threadIdx.x], 1);
    __syncthreads(); // expect: divergent-barrier
  }
#endif
}
