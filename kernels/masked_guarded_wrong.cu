// WRONG: only the masked pixels reach the barrier. See masked_guarded.cu.

#include "masked_row.cuh"

namespace synclint::kernels {

static __global__ void smoothGuardedKernel(uint16_t *Image,
                                           const uint8_t *Mask) {
  __shared__ uint16_t Row[MaxBlockSize];
  size_t RowStart = size_t{blockIdx.x} * blockDim.x;
  size_t Index = RowStart + threadIdx.x;
  bool IsMasked = Mask[Index] != 0;

  if (IsMasked) {
    Row[threadIdx.x] = Image[Index];
    __syncthreads();
    Image[Index] = meanWithNeighbours(Row, Mask + RowStart);
  }
}

cudaError_t smoothGuarded(uint16_t *Image, const uint8_t *Mask, int Width,
                          int Height, cudaStream_t Stream) {
  if (!isValidImage(Image, Mask, Width, Height))
    return cudaErrorInvalidValue;
  if (Width == 0 || Height == 0)
    return cudaSuccess;

  smoothGuardedKernel<<<Height, Width, 0, Stream>>>(Image, Mask);
  return cudaGetLastError();
}

} // namespace synclint::kernels
