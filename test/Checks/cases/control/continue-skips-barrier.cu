// RUN: expect %s
// Accumulates weighted neighbours from two alternating buffers, skipping non-positive weights.
__global__ void weighted_rows(const float *rows, const float *weight, float *out, int count) {
  __shared__ float row[2][1024];
  unsigned t = threadIdx.x;
  float acc = 0.0f;
  for (int r = 0; r < count; ++r) {
    row[r & 1][t] = rows[r * blockDim.x + t];
    float w = weight[r * blockDim.x + t];
    if (w <= 0.0f) continue;
    __syncthreads(); // expect: divergent-barrier
    acc += w * row[r & 1][blockDim.x - 1 - t];
  }
  out[t] = acc;
}
