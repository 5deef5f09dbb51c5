// RUN: expect %s
// The first row of a 16 by 16 block sums its values for the other rows.
__global__ void divide_by_first_row(float *data) {
  __shared__ float total;
  unsigned i = threadIdx.y * blockDim.x + threadIdx.x;
  if (threadIdx.y == 0) {
    float s = data[i];
    for (int d = blockDim.x / 2; d > 0; d >>= 1) s += __shfl_xor_sync(0xffffffffu, s, d); // expect: divergent-warp-sync
    if (threadIdx.x == 0) total = s;
  }
  __syncthreads();
  data[i] /= total;
}

void run(float *data) { divide_by_first_row<<<1, dim3(16, 16)>>>(data); }
