// RUN: expect %s
// ROCm 6 has no __syncwarp(), so code that tests HIP_VERSION defines its own.
#include <hip/hip_runtime.h>
#if HIP_VERSION < 70000000
__device__ inline void __syncwarp() { __builtin_amdgcn_wave_barrier(); }
#endif
__global__ void k(float *data) {
  __syncwarp();
  if (threadIdx.x < 5)
    __syncthreads(); // expect: divergent-barrier
}
