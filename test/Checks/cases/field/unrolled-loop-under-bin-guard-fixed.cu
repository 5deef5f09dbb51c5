// RUN: expect %s
// Blurs a ring of 40 bins in a block of 64 threads and then clears one bin.
constexpr int kBins = 40;

__global__ void blur_ring(float *rings, int drop) {
  __shared__ float ring[2][kBins];
  const unsigned t = threadIdx.x;
  if (t < kBins) ring[0][t] = rings[blockIdx.x * kBins + t];
  __syncthreads();
#pragma unroll
  for (int pass = 0; pass < 4; ++pass) {
    const float *from = ring[pass & 1];
    if (t < kBins) ring[~pass & 1][t] = (from[t] + from[(t + 1) % kBins]) / 2;
    __syncthreads();
  }
  __syncthreads();
  if (t == 0) {
    ring[0][drop] = 0.f;
  }
  __syncthreads();
  if (t < kBins) rings[blockIdx.x * kBins + t] = ring[0][t];
}

void run(float *rings, int n, int drop) { blur_ring<<<n, 64>>>(rings, drop); }
