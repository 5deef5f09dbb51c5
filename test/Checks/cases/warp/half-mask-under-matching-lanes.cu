// RUN: expect %s
// The lower half of each warp adds its neighbours with a mask of the lower half.
__global__ void half_warp_pairs(const float *in, float *out) {
  __shared__ float tile[128];
  unsigned t = threadIdx.x, lane = t % 32;
  float v = in[t];
  if (lane < 16)
    v += __shfl_xor_sync(0x0000ffffu, v, 1);
  tile[t] = v;
  __syncthreads();
  out[t] = tile[127 - t];
}

void run(const float *in, float *out) { half_warp_pairs<<<1, 128>>>(in, out); }
