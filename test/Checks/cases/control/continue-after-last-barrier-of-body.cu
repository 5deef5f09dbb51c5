// RUN: expect %s
// Accumulates weighted neighbours row by row, skipping non-positive weights.
__global__ void weighted_rows(const float *rows, const float *weight, float *out, int count) {
  __shared__ float row[1024];
  unsigned t = threadIdx.x;
  float acc = 0.0f;
  for (int r = 0; r < count; ++r) {
    __syncthreads();
    row[t] = rows[r * blockDim.x + t];
    __syncthreads();
    float w = weight[r * blockDim.x + t];
    if (w <= 0.0f) continue;
    acc += w * row[blockDim.x - 1 - t];
  }
  out[t] = acc;
}
