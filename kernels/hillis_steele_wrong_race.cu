// WRONG: a thread can overwrite its sum before another has read it, as no
// barrier parts a step's reads from its writes. See hillis_steele.cu.

#include "hillis_steele.h"

namespace synclint::kernels {

static __global__ void hillisSteeleKernel(const int *In, int *Out) {
  __shared__ unsigned Sums[MaxBlockSize];

  Sums[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  for (unsigned Stride = 1; Stride < blockDim.x; Stride *= 2) {
    if (threadIdx.x >= Stride)
      Sums[threadIdx.x] += Sums[threadIdx.x - Stride];
    __syncthreads();
  }
  Out[threadIdx.x] = Sums[threadIdx.x];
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
