// RUN: expect %s
// Eight warps leave a partial sum each, and the first warp adds 32 of them.
__device__ float warp_sum(float v) {
  for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
  return v;
}

__global__ void total(const float *in, float *out) {
  __shared__ float partial[32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const float mine = warp_sum(in[blockIdx.x * blockDim.x + threadIdx.x]);
  if (lane == 0) partial[warp] = mine;
  __syncthreads();
  if (warp != 0) return;
  const float all = warp_sum(partial[lane]); // expect: uninitialized-shared-read
  if (lane == 0) out[blockIdx.x] = all;
}

void run(const float *in, float *out) { total<<<16, 256>>>(in, out); }
