// RUN: expect %s
// Folds a shared array in half recursively until one value is left.
__device__ void fold(float *part, unsigned t, unsigned half) {
  if (half == 0) return;
  __syncthreads();
  if (t < half) part[t] += part[t + half];
  fold(part, t, half / 2);
}

__global__ void block_sum(const float *in, float *out) {
  __shared__ float part[1024];
  part[threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
  fold(part, threadIdx.x, blockDim.x / 2);
  if (threadIdx.x == 0) out[blockIdx.x] = part[0];
}
