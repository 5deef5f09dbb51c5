// RUN: expect %s
// Two storages alternate in a loop, and the barrier inside each reduction protects the other.
#include <cub/block/block_reduce.cuh>

using Reduce = cub::BlockReduce<float, 128>;

__global__ void moments(const float *in, float2 *out, int rows) {
  __shared__ Reduce::TempStorage first, second;
  for (int row = 0; row < rows; ++row) {
    float x = in[row * 128 + threadIdx.x];
    float sum = Reduce(first).Sum(x);
    float squares = Reduce(second).Sum(x * x);
    if (threadIdx.x == 0) out[row] = make_float2(sum, squares);
  }
}

void run(void *a, void *, void *c) { moments<<<1, 128>>>((float *)a, (float2 *)c, 3); }
