// Loops whose bound is a whole number of blocks, however that comes about.
// RUN: expect %s

#define GRID_LOOP(i, n) \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)

// The bound goes through unsigned and back.
__global__ void roundedUp(int n) {
  const int padded = (n + blockDim.x - 1) / blockDim.x * blockDim.x;
  GRID_LOOP(i, padded) __syncthreads();
}

__global__ void roundedUpAndOneMore(int n) {
  const int padded = (n + blockDim.x - 1) / blockDim.x * blockDim.x + 1;
  GRID_LOOP(i, padded) __syncthreads(); // expect: divergent-barrier
}

// With n = 0 the subtraction wraps, and so does the product.
__global__ void wrapsAtZero(int n) {
  const int padded = ((n - 1) / blockDim.x + 1) * blockDim.x;
  for (int i = threadIdx.x; i < padded; i += blockDim.x)
    __syncthreads(); // expect: divergent-barrier
}

__global__ void narrowRows(int n) { GRID_LOOP(i, n) __syncthreads(); }
__global__ void anyRows(int n) {
  GRID_LOOP(i, n) __syncthreads(); // expect: divergent-barrier
}

void run(int rows, int width) {
  const int threads = width > 1024 ? 1024 : width;
  if (width < 64)
    narrowRows<<<rows, threads>>>(rows * width);
  anyRows<<<rows, threads>>>(rows * width);
}
