// RUN: expect %s
// Reverses rows of 128 values with blocks of 256 threads.
__global__ void reverse_rows(float *matrix, unsigned rows) {
  __shared__ float tile[256];
  unsigned gid = blockIdx.x * blockDim.x + threadIdx.x;
  if (gid / 128 >= rows) return;
  tile[threadIdx.x] = matrix[gid];
  __syncthreads(); // expect: barrier-after-return
  matrix[gid] = tile[threadIdx.x ^ 127];
}

void run(float *matrix, unsigned rows) { reverse_rows<<<16, 256>>>(matrix, rows); }
