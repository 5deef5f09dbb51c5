// RUN: expect %s
// Reads the active mask on entry and uses it among the lanes with a positive sample.
__global__ void count_large(const float *in, unsigned *out) {
  __shared__ unsigned votes[128];
  unsigned mask = __activemask(), large = 0;
  float v = in[threadIdx.x];
  if (v > 0.0f)
    large = __popc(__ballot_sync(mask, v > 1.0f)); // expect: divergent-warp-sync
  votes[threadIdx.x] = large;
  __syncthreads();
  out[threadIdx.x] = votes[127 - threadIdx.x];
}

void run(const float *in, unsigned *out) { count_large<<<1, 128>>>(in, out); }
