// RUN: expect %s
// Scans a long array with one block, carrying the running total from chunk to chunk.
__device__ int scan_chunk(int x, int *cells) {
  for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
    cells[threadIdx.x] = x;
    __syncthreads();
    if (threadIdx.x >= gap) x += cells[threadIdx.x - gap];
    __syncthreads();
  }
  return x;
}

__global__ void running_total(int *data, int len) {
  extern __shared__ int cells[];
  __shared__ int carry;
  if (threadIdx.x == 0) carry = 0;
  __syncthreads();
  for (int start = 0; start < len; start += blockDim.x) {
    const int at = start + threadIdx.x;
    const int sum = carry + scan_chunk(at < len ? data[at] : 0, cells);
    if (at < len) data[at] = sum;
    __syncthreads();
    if (threadIdx.x == blockDim.x - 1) carry = sum;
    __syncthreads();
  }
}
