// RUN: expect %s
// Evaluates a staged polynomial for each point of a grid-stride loop.
__global__ void horner(const float *coeff, float *x, unsigned n, int degree) {
  __shared__ float c;
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    float acc = 0.0f;
    for (int d = 0; d < degree; ++d) {
      if (threadIdx.x == 0) c = coeff[d];
      __syncthreads(); // expect: divergent-barrier
      acc = acc * x[i] + c;
      __syncthreads();
    }
    x[i] = acc;
  }
}
