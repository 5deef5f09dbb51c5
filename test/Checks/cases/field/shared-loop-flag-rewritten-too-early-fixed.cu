// RUN: expect %s
// Bisects for a cut that leaves a given number of values above it, steered by a shared flag.
__global__ void find_cut(const float *values, int wanted, float *cuts) {
  __shared__ float cut;
  __shared__ int settled;
  const float mine = values[blockIdx.x * blockDim.x + threadIdx.x];
  float low = 0.f, high = 1.f;
  int above = -1;
  if (threadIdx.x == 0) settled = 0;
  __syncthreads();
  for (int step = 0; step < 24 && !settled; ++step) {
    __syncthreads();
    if (threadIdx.x == 0) {
      if (above == wanted) settled = 1;
      else cut = (low + high) / 2;
    }
    __syncthreads();
    const float tried = cut;
    above = __syncthreads_count(mine > tried);
    (above > wanted ? low : high) = tried;
  }
  if (threadIdx.x == 0) cuts[blockIdx.x] = cut;
}
