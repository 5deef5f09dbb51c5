// RUN: expect %s
// Splits a block into two prefetching warps and two summing warps that merge their results.
__global__ void __launch_bounds__(128) sum_and_prefetch(const float *in, float *out, int len) {
  __shared__ float sums[64];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  const float *row = in + blockIdx.x * len;
  if (warp >= 2) {
    if (lane == 0)
      for (int k = (warp - 2) * 32; k < len; k += 64)
        asm volatile("prefetch.global.L2 [%0];" ::"l"(row + k));
  } else {
    float acc = 0.f;
    for (int k = threadIdx.x; k < len; k += 64) acc += row[k];
    sums[threadIdx.x] = acc;
  }
  __syncthreads();
  if (warp == 0) out[blockIdx.x * 32 + lane] = sums[lane] + sums[lane + 32];
}

void run(const float *in, float *out, int n, int len) { sum_and_prefetch<<<n, 128>>>(in, out, len); }
