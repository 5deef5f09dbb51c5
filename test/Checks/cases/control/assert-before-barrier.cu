// RUN: expect %s
// Gathers through an index table and asserts that each index is in range.
#include <cassert>

__global__ void checked_gather(const float *in, const unsigned *index, float *out, unsigned n) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x, j = index[t];
  assert(j < n && "index out of range");
  tile[t] = in[j];
  __syncthreads();
  out[t] = tile[blockDim.x - 1 - t];
}
