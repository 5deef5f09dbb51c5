// RUN: expect %s
// One block reverses one row, and blocks past the last row leave at once.
__global__ void reverse_rows(float *matrix, unsigned rows) {
  __shared__ float tile[1024];
  unsigned row = blockIdx.y * gridDim.x + blockIdx.x;
  if (row >= rows)
    return;
  float *p = matrix + row * blockDim.x;
  tile[threadIdx.x] = p[threadIdx.x];
  __syncthreads();
  p[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}
