// WRONG: spare threads return before the barriers. See spare_threads.cu.

#include "spare_threads.h"

namespace synclint::kernels {

constexpr int BlockSize = 256;
// A result needs three values, so neighbouring tiles overlap by two.
constexpr int ResultsPerBlock = BlockSize - 2;

static __global__ void secondDifferencesKernel(const float *In, int Count,
                                               float *Out) {
  __shared__ float Values[BlockSize];
  __shared__ float Steps[BlockSize];
  int Thread = threadIdx.x;
  int First = blockIdx.x * ResultsPerBlock;
  int NumValues = min(Count - First, BlockSize);

  if (Thread >= NumValues)
    return;
  Values[Thread] = In[First + Thread];
  __syncthreads();

  if (Thread == NumValues - 1)
    return;
  Steps[Thread] = Values[Thread + 1] - Values[Thread];
  __syncthreads();

  if (Thread > 0)
    Out[First + Thread - 1] = Steps[Thread] - Steps[Thread - 1];
}

cudaError_t secondDifferences(const float *In, int Count, float *Out,
                              cudaStream_t Stream) {
  if (Count < 0)
    return cudaErrorInvalidValue;
  if (Count < 3)
    return cudaSuccess;
  if (!In || !Out)
    return cudaErrorInvalidValue;

  int64_t Tiles = divideCeil(Count - 2, ResultsPerBlock);
  secondDifferencesKernel<<<Tiles, BlockSize, 0, Stream>>>(In, Count, Out);
  return cudaGetLastError();
}

} // namespace synclint::kernels
