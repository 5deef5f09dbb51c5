// REQUIRES: cuda-toolkit
// RUN: expect %s
// %is_explicit_cluster is the same in the whole grid.
#include <cuda/ptx>
__global__ void k(int *out) {
  if (cuda::ptx::get_sreg_is_explicit_cluster())
    __syncthreads();
  out[threadIdx.x] = 1;
}
