// RUN: expect %s
// A function fills in the row and column, and columns past the edge leave.
__device__ void locate(unsigned &row, unsigned &col) {
  row = blockIdx.y;
  col = blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void row_difference(float *image, unsigned width) {
  __shared__ float tile[1024];
  unsigned row = 0, col = 0;
  locate(row, col);
  if (col >= width) return;
  tile[threadIdx.x] = image[row * width + col];
  __syncthreads(); // expect: barrier-after-return
  if (threadIdx.x > 0) image[row * width + col] -= tile[threadIdx.x - 1];
}
