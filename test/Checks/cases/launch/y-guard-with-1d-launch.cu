// RUN: expect %s
// Picks the row from the y index, launched with one-dimensional blocks.
__global__ void reverse_rows(float *matrix, unsigned rows) {
  __shared__ float tile[4][64];
  unsigned row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row >= rows) return;
  tile[threadIdx.y][threadIdx.x] = matrix[row * 64 + threadIdx.x];
  __syncthreads();
  matrix[row * 64 + threadIdx.x] = tile[threadIdx.y][63 - threadIdx.x];
}

void run(float *matrix, unsigned rows) { reverse_rows<<<32, 64>>>(matrix, rows); }
