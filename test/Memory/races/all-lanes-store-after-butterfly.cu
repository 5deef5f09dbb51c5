// RUN: expect %s
// After an xor butterfly all lanes store the same sum to their warp's slot.
__global__ void warp_sums(const int *in, int *out) {
  __shared__ int per_warp[4];
  int v = in[threadIdx.x];
  for (int d = 16; d > 0; d >>= 1) v += __shfl_xor_sync(0xffffffff, v, d);
  per_warp[threadIdx.x / 32] = v;
  __syncthreads();
  if (threadIdx.x == 0) *out = per_warp[0] + per_warp[1] + per_warp[2] + per_warp[3];
}

void run(void *, void *b, void *c) { warp_sums<<<1, 128>>>((int *)b, (int *)c); }
