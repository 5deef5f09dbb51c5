// Every thread computes, and the mask decides only which of them store.

#include "masked_row.cuh"

namespace synclint::kernels {

static __global__ void smoothComputeAllKernel(uint16_t *Image,
                                              const uint8_t *Mask) {
  __shared__ uint16_t Row[MaxBlockSize];
  size_t RowStart = size_t{blockIdx.x} * blockDim.x;
  size_t Index = RowStart + threadIdx.x;
  bool IsMasked = Mask[Index] != 0;

  Row[threadIdx.x] = Image[Index];
  __syncthreads();
  uint16_t Mean = meanWithNeighbours(Row, Mask + RowStart);
  if (IsMasked)
    Image[Index] = Mean;
}

cudaError_t smoothComputeAll(uint16_t *Image, const uint8_t *Mask, int Width,
                             int Height, cudaStream_t Stream) {
  if (!isValidImage(Image, Mask, Width, Height))
    return cudaErrorInvalidValue;
  if (Width == 0 || Height == 0)
    return cudaSuccess;

  smoothComputeAllKernel<<<Height, Width, 0, Stream>>>(Image, Mask);
  return cudaGetLastError();
}

} // namespace synclint::kernels
