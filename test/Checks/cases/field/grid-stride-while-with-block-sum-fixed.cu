// RUN: expect %s
// Accumulates the squared distances from one point to all others, one block-wide sum per stride.
__global__ void spread_around(const float *xs, int count, float centre, float *total) {
  extern __shared__ float terms[];
  unsigned other = blockIdx.x * blockDim.x + threadIdx.x;
  while (other - threadIdx.x < count) {
    const float d = other < count ? xs[other] - centre : 0.f;
    terms[threadIdx.x] = d * d;
    __syncthreads();
    if (threadIdx.x == 0) {
      float sum = 0.f;
      for (int k = 0; k < blockDim.x; ++k) sum += terms[k];
      atomicAdd(total, sum);
    }
    __syncthreads();
    other += gridDim.x * blockDim.x;
  }
}
