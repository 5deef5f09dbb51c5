// RUN: expect %s
// Launches the 256 and 64 instantiations with 256 and 64 threads.
template <unsigned Block> __global__ void reverse_rows(float *matrix) {
  __shared__ float tile[Block];
  if (threadIdx.x < Block) {
    tile[threadIdx.x] = matrix[blockIdx.x * Block + threadIdx.x];
    __syncthreads();
    matrix[blockIdx.x * Block + threadIdx.x] = tile[Block - 1 - threadIdx.x];
  }
}

void run(float *matrix, bool wide) {
  if (wide)
    reverse_rows<256><<<8, 256>>>(matrix);
  else
    reverse_rows<64><<<8, 64>>>(matrix);
}
