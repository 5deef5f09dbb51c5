// RUN: expect %s
// HIP asserts that the mask is just the active lanes, and a block of 32 has half a 64-lane wavefront.
#include <hip/hip_runtime.h>
__global__ void k(float *data) {
  data[threadIdx.x] = __shfl_xor_sync(~0ull, data[threadIdx.x], 1); // expect: divergent-warp-sync
}
void launch(float *p) { k<<<1, 32>>>(p); }
