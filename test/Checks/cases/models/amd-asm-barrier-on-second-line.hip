// RUN: expect %s
// AMD's assembler ends an instruction at a newline; the barrier is on the second line.
#include <hip/hip_runtime.h>
__device__ void ldsBarrier() { asm volatile("s_waitcnt lgkmcnt(0)\n\ts_barrier" ::: "memory"); }
__global__ void k(int *out) {
  if (threadIdx.x < 64)
    ldsBarrier(); // expect: divergent-barrier
  out[threadIdx.x] = 1;
}
