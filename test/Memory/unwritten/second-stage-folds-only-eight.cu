// RUN: expect %s
// Lanes 8 to 31 read empty slots, but three steps of the fold bring only eight slots to lane 0.
__global__ void total(const float *in, float *out) {
  __shared__ float partial[32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  float v = in[blockIdx.x * blockDim.x + threadIdx.x];
  for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
  if (lane == 0) partial[warp] = v;
  __syncthreads();
  if (warp != 0) return;
  v = partial[lane];
  for (int d = 4; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
  if (lane == 0) out[blockIdx.x] = v;
}

void run(const float *in, float *out) { total<<<16, 256>>>(in, out); }
