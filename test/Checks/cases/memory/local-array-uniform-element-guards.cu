// RUN: expect %s
// Keeps the row and column in a two-element array and tests only the row.
__global__ void reverse_rows(float *matrix, unsigned rows) {
  __shared__ float tile[1024];
  unsigned at[2];
  at[0] = blockIdx.x;
  at[1] = threadIdx.x;
  if (at[0] >= rows) return;
  tile[at[1]] = matrix[at[0] * blockDim.x + at[1]];
  __syncthreads();
  matrix[at[0] * blockDim.x + at[1]] = tile[blockDim.x - 1 - at[1]];
}
