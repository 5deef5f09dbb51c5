// RUN: expect %s
// The last warp's sum takes in values from lanes that are past the end and have left.
__global__ void total(const float *in, float *sum, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    float v = in[i];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffffu, v, d); // expect: divergent-warp-sync
    if (threadIdx.x % 32 == 0) atomicAdd(sum, v);
  }
}

void run(const float *in, float *sum, unsigned n) { total<<<(n + 127) / 128, 128>>>(in, sum, n); }
