// RUN: expect %s -- --offload-arch=gfx1200
// gfx12 spells the workgroup's barrier as a signal and a wait.
#include <hip/hip_runtime.h>
__global__ void k(int *out) {
  if (threadIdx.x < 64) {
#ifdef __GFX12__
    __builtin_amdgcn_s_barrier_signal(-1);
    __builtin_amdgcn_s_barrier_wait(-1); // expect: divergent-barrier
    asm volatile("s_barrier_signal -1");
    asm volatile("s_barrier_wait -1");
#endif
  }
  out[threadIdx.x] = 1;
}
