// RUN: expect %s
// Half-warps whose row exists sum it with full-mask shuffles before the block writes.
__global__ void row_sums(const float *in, float *out, unsigned rows) {
  __shared__ float sums[16];
  unsigned row = threadIdx.x / 16;
  if (row < rows) {
    float v = in[threadIdx.x];
    for (int d = 8; d > 0; d >>= 1) v += __shfl_xor_sync(0xffffffffu, v, d); // expect: divergent-warp-sync
    if (threadIdx.x % 16 == 0) sums[row] = v;
  }
  __syncthreads();
  if (threadIdx.x < 16 && threadIdx.x < rows) out[threadIdx.x] = sums[threadIdx.x];
}

void run(const float *in, float *out, unsigned rows) { row_sums<<<1, 256>>>(in, out, rows); }
