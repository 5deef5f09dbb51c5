// RUN: expect %s
// Builds a private table of pass counts from the arguments and runs each entry.
__global__ void multigrid_passes(float *data, int fine) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  int passes[3];
  for (int level = 0; level < 3; ++level) passes[level] = fine >> level;
  for (int level = 0; level < 3; ++level) {
    for (int p = 0; p < passes[level]; ++p) {
      tile[t] = data[t];
      __syncthreads();
      data[t] = 0.5f * (tile[t] + tile[(t + (1u << level)) % blockDim.x]);
      __syncthreads();
    }
  }
}
