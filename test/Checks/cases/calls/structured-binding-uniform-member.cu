// RUN: expect %s
// Unpacks a row and column pair and lets rows past the edge leave.
struct Cell { unsigned row, col; };

__device__ Cell my_cell() { return {blockIdx.x, threadIdx.x}; }

__global__ void reverse_rows(float *matrix, unsigned rows) {
  __shared__ float tile[1024];
  auto [row, col] = my_cell();
  if (row >= rows) return;
  tile[col] = matrix[row * blockDim.x + col];
  __syncthreads();
  matrix[row * blockDim.x + col] = tile[blockDim.x - 1 - col];
}
