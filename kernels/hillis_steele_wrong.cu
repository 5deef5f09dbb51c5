// WRONG: only the threads that add reach the barrier. See hillis_steele.cu.

#include "hillis_steele.h"

namespace synclint::kernels {

static __global__ void hillisSteeleKernel(const int *In, int *Out) {
  // Steps alternate between two buffers, so that a fast thread cannot overwrite
  // a sum that a slow one has yet to read.
  __shared__ unsigned Sums[2][MaxBlockSize];

  unsigned Sum = In[threadIdx.x];
  int Side = 0;
  // This takes ceil(log2 n) steps; the floor is one too few unless n is 2^k.
  for (unsigned Stride = 1; Stride < blockDim.x; Stride *= 2) {
    Sums[Side][threadIdx.x] = Sum;
    if (threadIdx.x >= Stride) {
      __syncthreads();
      Sum += Sums[Side][threadIdx.x - Stride];
    }
    Side ^= 1;
  }
  Out[threadIdx.x] = Sum;
}

cudaError_t scanOneBlock(const int *In, int Count, int *Out,
                         cudaStream_t Stream) {
  if (Count == 0)
    return cudaSuccess;
  if (Count < 0 || Count > MaxBlockSize || !In || !Out)
    return cudaErrorInvalidValue;

  hillisSteeleKernel<<<1, Count, 0, Stream>>>(In, Out);
  return cudaGetLastError();
}

} // namespace synclint::kernels
