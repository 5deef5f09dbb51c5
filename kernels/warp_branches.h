// Warp-aligned branches: two kinds of work, with and without splitting warps.
//
// Both functions replace each even pixel by shiftNoise() of it and each odd one
// by multiplyNoise() of it. The number of rounds sets the cost of the work.

#ifndef SYNCLINT_KERNELS_WARP_BRANCHES_H
#define SYNCLINT_KERNELS_WARP_BRANCHES_H

#include "common.h"

namespace synclint::kernels {

inline __host__ __device__ uint32_t shiftNoise(uint32_t Pixel, int Rounds) {
  for (int Round = 0; Round < Rounds; ++Round)
    Pixel += (Pixel << 7) ^ (Pixel >> 9);
  return Pixel;
}

inline __host__ __device__ uint32_t multiplyNoise(uint32_t Pixel, int Rounds) {
  for (int Round = 0; Round < Rounds; ++Round)
    Pixel = (Pixel ^ (Pixel >> 15)) * 0x2f0b4c47U;
  return Pixel;
}

/// Chooses the work by `threadIdx.x & 1`, so every warp runs both kinds.
cudaError_t noiseByLane(uint32_t *Pixels, int Count, int Rounds,
                        cudaStream_t Stream = nullptr);

/// Chooses the work by `threadIdx.x & 32`, so every warp runs one kind.
cudaError_t noiseByWarp(uint32_t *Pixels, int Count, int Rounds,
                        cudaStream_t Stream = nullptr);

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_WARP_BRANCHES_H
