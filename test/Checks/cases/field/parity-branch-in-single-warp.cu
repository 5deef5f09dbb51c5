// RUN: expect %s
// Copies each even element over its odd neighbour, in a block of exactly one warp.
__global__ void __launch_bounds__(32) spread_even(float *data) {
  __shared__ float cells[32];
  const int t = threadIdx.x;
  cells[t] = data[t];
  __syncthreads();
  if (t % 2 == 0) {
    const float kept = cells[t];
    __syncthreads(); // expect: divergent-barrier
    cells[t + 1] = kept;
  }
  __syncthreads();
  data[t] = cells[t];
}

void run(float *data) { spread_even<<<1, 32>>>(data); }
