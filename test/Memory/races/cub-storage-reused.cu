// RUN: expect %s
// Two CUB reductions share their temporary storage with no barrier between.
#include <cub/block/block_reduce.cuh>

using Reduce = cub::BlockReduce<float, 128>;

__global__ void moments(const float *in, float2 *out, int rows) {
  __shared__ Reduce::TempStorage storage;
  for (int row = 0; row < rows; ++row) {
    float x = in[row * 128 + threadIdx.x];
    float sum = Reduce(storage).Sum(x); // conflicts
    float squares = Reduce(storage).Sum(x * x); // expect: data-race
    if (threadIdx.x == 0) out[row] = make_float2(sum, squares);
    __syncthreads();
  }
}

void run(void *a, void *, void *c) { moments<<<1, 128>>>((float *)a, (float2 *)c, 3); }
