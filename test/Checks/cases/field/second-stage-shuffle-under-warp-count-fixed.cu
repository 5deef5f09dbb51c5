// RUN: expect %s
// Divides each value by its block's sum, which is folded per warp and then across the warps.
__global__ void to_fractions(float *data) {
  __shared__ float per_warp[32], total;
  const unsigned all = 0xffffffffu;
  const int t = threadIdx.x, warps = blockDim.x / 32;
  const float own = data[blockIdx.x * blockDim.x + t];
  float sum = own;
  for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(all, sum, d);
  if (t % 32 == 0) per_warp[t / 32] = sum;
  __syncthreads();
  if (t < 32) {
    sum = t < warps ? per_warp[t] : 0.f;
    for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(all, sum, d);
    if (t == 0) total = sum;
  }
  __syncthreads();
  data[blockIdx.x * blockDim.x + t] = own / total;
}

void run(float *data, int n) { to_fractions<<<n, 256>>>(data); }
