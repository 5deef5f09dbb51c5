// Both kernels are correct. A warp runs the arms of a branch one after the
// other, so the second is faster when the arms are costly.

#include "warp_branches.h"

namespace synclint::kernels {

constexpr int BlockSize = 256;

static __global__ void noiseByLaneKernel(uint32_t *Pixels, unsigned Count,
                                         int Rounds) {
  unsigned Index = blockIdx.x * BlockSize + threadIdx.x;
  if (Index >= Count)
    return;
  if (threadIdx.x & 1)
    Pixels[Index] = multiplyNoise(Pixels[Index], Rounds);
  else
    Pixels[Index] = shiftNoise(Pixels[Index], Rounds);
}

static __global__ void noiseByWarpKernel(uint32_t *Pixels, unsigned Count,
                                         int Rounds) {
  // Two warps share 64 pixels: the first takes the even ones, the second the
  // odd ones.
  unsigned Warp = threadIdx.x / WarpSize;
  unsigned Lane = threadIdx.x % WarpSize;
  unsigned PairStart = blockIdx.x * BlockSize + Warp / 2 * 2 * WarpSize;
  unsigned Index = PairStart + 2 * Lane + Warp % 2;
  if (Index >= Count)
    return;
  if (threadIdx.x & 32)
    Pixels[Index] = multiplyNoise(Pixels[Index], Rounds);
  else
    Pixels[Index] = shiftNoise(Pixels[Index], Rounds);
}

static cudaError_t launch(void (*Kernel)(uint32_t *, unsigned, int),
                          uint32_t *Pixels, int Count, int Rounds,
                          cudaStream_t Stream) {
  if (Count < 0 || Rounds < 0)
    return cudaErrorInvalidValue;
  if (Count == 0)
    return cudaSuccess;
  if (!Pixels)
    return cudaErrorInvalidValue;

  int64_t Blocks = divideCeil(Count, BlockSize);
  Kernel<<<Blocks, BlockSize, 0, Stream>>>(Pixels, Count, Rounds);
  return cudaGetLastError();
}

cudaError_t noiseByLane(uint32_t *Pixels, int Count, int Rounds,
                        cudaStream_t Stream) {
  return launch(noiseByLaneKernel, Pixels, Count, Rounds, Stream);
}

cudaError_t noiseByWarp(uint32_t *Pixels, int Count, int Rounds,
                        cudaStream_t Stream) {
  return launch(noiseByWarpKernel, Pixels, Count, Rounds, Stream);
}

} // namespace synclint::kernels
