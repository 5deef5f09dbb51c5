// RUN: expect %s
// A function fills in the row and column, and rows past the edge leave.
__device__ void locate(unsigned *row, unsigned *col) {
  *row = blockIdx.y;
  *col = blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void row_difference(float *image, unsigned pitch, unsigned height) {
  __shared__ float tile[1024];
  unsigned row, col;
  locate(&row, &col);
  if (row >= height) return;
  tile[threadIdx.x] = image[row * pitch + col];
  __syncthreads();
  if (threadIdx.x > 0) image[row * pitch + col] -= tile[threadIdx.x - 1];
}
