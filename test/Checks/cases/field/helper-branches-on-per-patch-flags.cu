// RUN: expect %s
// Smooths the patches that ask for it, with several patches of eight points in each block.
constexpr int kPoints = 8;
constexpr unsigned kSmooth = 2;

__device__ void smooth_patch(unsigned flags, float *patch) {
  const int p = threadIdx.x % kPoints;
  if (flags & kSmooth) {
    __syncthreads(); // expect: divergent-barrier
    const float mixed = (patch[p] + patch[kPoints - 1 - p]) / 2;
    __syncthreads();
    patch[p] = mixed;
  }
}

__global__ void smooth_all(const unsigned *patch_flags, float *values) {
  extern __shared__ float local[];
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  local[threadIdx.x] = values[at];
  smooth_patch(patch_flags[at / kPoints], local + threadIdx.x / kPoints * kPoints);
  __syncthreads();
  values[at] = local[threadIdx.x];
}
