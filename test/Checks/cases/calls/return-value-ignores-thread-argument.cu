// RUN: expect %s
// A loader takes a thread offset but returns how many items the block has left.
__device__ int load_tile(float *tile, const float *in, unsigned offset, int remaining) {
  tile[offset] = (int)offset < remaining ? in[offset] : 0.0f;
  return remaining - (int)blockDim.x;
}

__global__ void mirrored_sum(const float *in, float *out, int n) {
  __shared__ float tile[1024];
  float acc = 0.0f;
  for (int left = n; left > 0; in += blockDim.x) {
    left = load_tile(tile, in, threadIdx.x, left);
    __syncthreads();
    acc += tile[blockDim.x - 1 - threadIdx.x];
    __syncthreads();
  }
  out[threadIdx.x] = acc;
}
