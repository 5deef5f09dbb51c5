// RUN: expect %s
// Recovers the row by dividing the global index by the block width.
__global__ void reverse_rows(float *matrix, size_t rows) {
  __shared__ float tile[1024];
  size_t gid = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  size_t row = gid / blockDim.x;
  if (row >= rows) return;
  tile[threadIdx.x] = matrix[gid];
  __syncthreads();
  matrix[gid] = tile[blockDim.x - 1 - threadIdx.x];
}
