// RUN: expect %s
// Reverses rows of at most 256 values, launched with 128 and with 192 threads.
__global__ void reverse_rows(float *matrix) {
  __shared__ float tile[256];
  if (threadIdx.x >= 256) return;
  unsigned width = min(blockDim.x, 256u);
  float *row = matrix + blockIdx.x * width;
  tile[threadIdx.x] = row[threadIdx.x];
  __syncthreads();
  row[threadIdx.x] = tile[width - 1 - threadIdx.x];
}

void run_narrow(float *matrix) { reverse_rows<<<8, 128>>>(matrix); }

void run_wide(float *matrix) { reverse_rows<<<8, 192>>>(matrix); }
