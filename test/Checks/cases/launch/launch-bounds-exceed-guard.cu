// RUN: expect %s
// Reverses rows of at most 128 values in a kernel limited to 256 threads.
__global__ void __launch_bounds__(256) reverse_rows(float *matrix) {
  __shared__ float tile[128];
  if (threadIdx.x >= 128) return;
  unsigned width = min(blockDim.x, 128u);
  float *row = matrix + blockIdx.x * width;
  tile[threadIdx.x] = row[threadIdx.x];
  __syncthreads(); // expect: barrier-after-return
  row[threadIdx.x] = tile[width - 1 - threadIdx.x];
}
