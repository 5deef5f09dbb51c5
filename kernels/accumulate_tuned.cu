// Tiles that are all background leave together, and every store is coalesced.
//
// A tile is a run of consecutive pixels, so its results are one run of memory
// whatever the image's width. One thread runs all the passes of its pixel and
// keeps the sums in registers, which takes no atomics.

#include "accumulate.h"

namespace synclint::kernels {

constexpr int TilePixels = 128;

template <typename PassFn>
static __device__ PassResult sumPasses(PassFn RunPass, uint16_t Pixel,
                                       int64_t Index) {
  PassResult Sums = {};
  for (int Pass = 0; Pass < NumPasses; ++Pass) {
    PassResult Result = RunPass(Pixel, Index, Pass);
    for (int K = 0; K < NumResults; ++K)
      Sums.Values[K] += Result.Values[K];
  }
  return Sums;
}

template <typename PassFn>
static __global__ void accumulateTunedKernel(const uint16_t *Image,
                                             int64_t NumPixels, PassFn RunPass,
                                             float *Out) {
  __shared__ float TileSums[TilePixels * NumResults];

  int64_t First = int64_t{blockIdx.x} * TilePixels;
  int64_t Index = First + threadIdx.x;
  uint16_t Pixel = Index < NumPixels ? Image[Index] : 0;
  float *TileOut = Out + First * NumResults;
  int NumFloats = min(NumPixels - First, int64_t{TilePixels}) * NumResults;

  // Every thread gets the same answer from the vote, so all return or none do.
  if (!__syncthreads_or(Pixel != 0)) {
    for (int I = threadIdx.x; I < NumFloats; I += TilePixels)
      TileOut[I] = 0;
    return;
  }

  PassResult Sums = {};
  if (Pixel != 0)
    Sums = sumPasses(RunPass, Pixel, Index);
  for (int K = 0; K < NumResults; ++K)
    TileSums[threadIdx.x * NumResults + K] = Sums.Values[K];
  __syncthreads();

  for (int I = threadIdx.x; I < NumFloats; I += TilePixels)
    TileOut[I] = TileSums[I];
}

template <typename PassFn>
cudaError_t accumulateTuned(const uint16_t *Image, int Width, int Height,
                            PassFn RunPass, float *Out, cudaStream_t Stream) {
  int64_t NumPixels = int64_t{Width} * Height;
  int64_t Tiles = divideCeil(NumPixels, TilePixels);
  if (Width < 0 || Height < 0 || Tiles > MaxGridSize)
    return cudaErrorInvalidValue;
  if (Tiles == 0)
    return cudaSuccess;
  if (!Image || !Out)
    return cudaErrorInvalidValue;

  accumulateTunedKernel<<<Tiles, TilePixels, 0, Stream>>>(Image, NumPixels,
                                                          RunPass, Out);
  return cudaGetLastError();
}

template cudaError_t accumulateTuned(const uint16_t *, int, int, PowersPass,
                                     float *, cudaStream_t);

} // namespace synclint::kernels
