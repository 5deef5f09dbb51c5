// RUN: expect %s
// Computes one dot product per block, with a short cut for blocks of a single warp.
__global__ void row_dot(const float *m, const float *v, float *out, int cols) {
  __shared__ float partial[32];
  const int t = threadIdx.x;
  float acc = 0.f;
  for (int c = t; c < cols; c += blockDim.x) acc += m[blockIdx.x * cols + c] * v[c];
  for (int d = 16; d > 0; d /= 2) acc += __shfl_down_sync(0xffffffffu, acc, d);
  if (blockDim.x <= 32) {
    if (t == 0) {
      out[blockIdx.x] = acc;
    }
    return;
  }
  if (t % 32 == 0) partial[t / 32] = acc;
  __syncthreads();
  if (t == 0) {
    for (int w = 1; w < blockDim.x / 32; ++w) acc += partial[w];
    out[blockIdx.x] = acc;
  }
}

void run(const float *m, const float *v, float *out, int rows, int cols) {
  if (cols <= 32) row_dot<<<rows, 32>>>(m, v, out, cols);
  else row_dot<<<rows, 256>>>(m, v, out, cols);
}
