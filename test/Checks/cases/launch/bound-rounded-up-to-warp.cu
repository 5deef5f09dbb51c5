// RUN: expect %s
// Runs a grid-stride loop to a bound rounded up to 32, with 256-thread blocks.
__global__ void subtract_leader(float *data, unsigned n) {
  __shared__ float leader;
  size_t padded = ((size_t)n + 31) / 32 * 32;
  size_t stride = (size_t)gridDim.x * blockDim.x;
  for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < padded; i += stride) {
    if (threadIdx.x == 0) leader = i < n ? data[i] : 0.0f;
    __syncthreads(); // expect: divergent-barrier
    if (i < n) data[i] -= leader;
    __syncthreads();
  }
}

void run(float *data, unsigned n) { subtract_leader<<<4, 256>>>(data, n); }
