// RUN: expect %s
// Reverses rows of at most 256 values, with a block size that an option doubles.
__global__ void reverse_rows(float *matrix) {
  __shared__ float tile[256];
  if (threadIdx.x >= 256) return;
  unsigned width = min(blockDim.x, 256u);
  float *row = matrix + blockIdx.x * width;
  tile[threadIdx.x] = row[threadIdx.x];
  __syncthreads(); // expect: barrier-after-return
  row[threadIdx.x] = tile[width - 1 - threadIdx.x];
}

void run(float *matrix, bool wide) {
  int threads = 256;
  if (wide) threads *= 2;
  reverse_rows<<<8, threads>>>(matrix);
}
