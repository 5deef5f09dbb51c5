// A vote turns the mask into a condition that the whole block shares.

#include "masked_row.cuh"

namespace synclint::kernels {

static __global__ void smoothVotedKernel(uint16_t *Image, const uint8_t *Mask) {
  __shared__ uint16_t Row[MaxBlockSize];
  size_t RowStart = size_t{blockIdx.x} * blockDim.x;
  size_t Index = RowStart + threadIdx.x;
  bool IsMasked = Mask[Index] != 0;

  if (__syncthreads_or(IsMasked)) {
    Row[threadIdx.x] = Image[Index];
    __syncthreads();
    if (IsMasked)
      Image[Index] = meanWithNeighbours(Row, Mask + RowStart);
  }
}

cudaError_t smoothVoted(uint16_t *Image, const uint8_t *Mask, int Width,
                        int Height, cudaStream_t Stream) {
  if (!isValidImage(Image, Mask, Width, Height))
    return cudaErrorInvalidValue;
  if (Width == 0 || Height == 0)
    return cudaSuccess;

  smoothVotedKernel<<<Height, Width, 0, Stream>>>(Image, Mask);
  return cudaGetLastError();
}

} // namespace synclint::kernels
