// RUN: expect %s
// HIP's __syncwarp() with no mask is a fence that checks nothing, so lanes may have left.
#include <hip/hip_runtime.h>
__global__ void k(float *data, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  data[i] += 1;
  __syncwarp();
  data[i] += 2;
}
