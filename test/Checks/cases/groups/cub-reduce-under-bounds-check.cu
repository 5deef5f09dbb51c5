// RUN: expect %s
// In-range threads sum their samples with a block reduction.
#include <cub/block/block_reduce.cuh>

__global__ void block_sums(const float *in, float *out, unsigned n) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage temp;
  unsigned i = blockIdx.x * 128 + threadIdx.x;
  if (i < n) {
    float sum = Reduce(temp).Sum(in[i]); // expect: divergent-barrier
    if (threadIdx.x == 0) out[blockIdx.x] = sum;
  }
}

void run(const float *in, float *out, unsigned n) { block_sums<<<(n + 127) / 128, 128>>>(in, out, n); }
