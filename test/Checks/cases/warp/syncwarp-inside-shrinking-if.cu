// RUN: expect %s
// Each warp folds its slice of shared memory, syncing only the lanes that add.
__global__ void warp_sums(const float *in, float *out) {
  __shared__ float part[128];
  unsigned t = threadIdx.x, lane = t & 31;
  part[t] = in[t];
  __syncthreads();
  for (unsigned s = 16; s > 0; s >>= 1) {
    if (lane < s) {
      part[t] += part[t + s];
      __syncwarp(); // expect: divergent-warp-sync
    }
  }
  __syncthreads();
  if (t < 4) out[t] = part[t * 32];
}

void run(const float *in, float *out) { warp_sums<<<1, 128>>>(in, out); }
