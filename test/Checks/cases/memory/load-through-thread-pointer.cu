// RUN: expect %s
// Follows an order table to a cell and runs that cell's number of passes.
__global__ void smooth_cells(const unsigned *__restrict__ order, const int *__restrict__ passes,
                             float *__restrict__ data) {
  __shared__ float tile[1024];
  const unsigned *entry = order + threadIdx.x;
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  for (int p = 0; p < __ldg(&passes[*entry]); ++p) {
    tile[t] = data[i];
    __syncthreads(); // expect: divergent-barrier
    data[i] = 0.5f * (tile[t] + tile[(t + 1) % blockDim.x]);
    __syncthreads();
  }
}
