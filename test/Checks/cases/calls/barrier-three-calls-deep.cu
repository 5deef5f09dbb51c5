// RUN: expect %s
// In-range threads swap with a neighbour through three layers of functions.
__device__ void block_fence() { __syncthreads(); }

__device__ void stage(float *tile, float v) {
  tile[threadIdx.x] = v;
  block_fence();
}

__device__ float neighbour(float *tile, float v) {
  stage(tile, v);
  return tile[threadIdx.x ^ 1];
}

__global__ void swap_pairs(float *data, unsigned n) {
  __shared__ float tile[1024];
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    data[i] = neighbour(tile, data[i]); // expect: divergent-barrier
}
