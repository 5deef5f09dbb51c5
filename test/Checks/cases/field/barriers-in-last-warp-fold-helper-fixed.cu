// RUN: expect %s
// Sums 128 values and hands the last 64 to a helper meant for a single warp.
__device__ void finish_in_warp(float *cells, int t) {
  for (int gap = 32; gap > 0; gap /= 2) {
    const float sum = cells[t] + cells[t + gap];
    __syncwarp();
    cells[t] = sum;
    __syncwarp();
  }
}

__global__ void centre(float *data) {
  __shared__ float cells[128];
  const int t = threadIdx.y * blockDim.x + threadIdx.x;
  cells[t] = data[blockIdx.x * 128 + t];
  __syncthreads();
  if (t < 64) cells[t] += cells[t + 64];
  __syncthreads();
  if (t < 32) finish_in_warp(cells, t);
  __syncthreads();
  data[blockIdx.x * 128 + t] -= cells[0] / 128;
}

void run(float *data, int n) { centre<<<n, dim3(16, 8)>>>(data); }
