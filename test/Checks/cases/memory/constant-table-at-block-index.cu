// RUN: expect %s
// Looks up the number of passes for this block in constant memory.
__constant__ int kPasses[4] = {1, 2, 4, 8};

__global__ void smooth(float *data) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  for (int p = 0; p < kPasses[blockIdx.x % 4]; ++p) {
    tile[t] = data[i];
    __syncthreads();
    data[i] = 0.5f * (tile[t] + tile[(t + 1) % blockDim.x]);
    __syncthreads();
  }
}
