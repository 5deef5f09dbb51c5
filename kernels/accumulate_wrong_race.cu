// WRONG: a pass can add to the sums before they are cleared, as no barrier
// follows the clearing. See accumulate.cu.

#include "accumulate.h"

namespace synclint::kernels {

constexpr int TileSide = 10;

template <typename PassFn>
static __global__ void accumulateKernel(const uint16_t *Image, int Width,
                                        int Height, PassFn RunPass,
                                        float *Out) {
  __shared__ float TileSums[TileSide][TileSide][NumResults];
  float *Sums = TileSums[threadIdx.y][threadIdx.x];

  // The grid has one axis, since its y axis would end at 65,535 tiles.
  unsigned TilesAcross = divideCeil(Width, TileSide);
  int64_t X = blockIdx.x % TilesAcross * TileSide + threadIdx.x;
  int64_t Y = blockIdx.x / TilesAcross * TileSide + threadIdx.y;
  int64_t Index = Y * Width + X;
  uint16_t Pixel = X < Width && Y < Height ? Image[Index] : 0;
  bool IsForeground = Pixel != 0;

  if (threadIdx.z == 0)
    for (int K = 0; K < NumResults; ++K)
      Sums[K] = 0;

  if (IsForeground) {
    PassResult Result = RunPass(Pixel, Index, threadIdx.z);
    for (int K = 0; K < NumResults; ++K)
      atomicAdd(&Sums[K], Result.Values[K]);
  }
  __syncthreads();

  if (IsForeground && threadIdx.z == 0)
    for (int K = 0; K < NumResults; ++K)
      Out[Index * NumResults + K] = Sums[K];
}

template <typename PassFn>
cudaError_t accumulate(const uint16_t *Image, int Width, int Height,
                       PassFn RunPass, float *Out, cudaStream_t Stream) {
  int64_t Tiles = divideCeil(Width, TileSide) * divideCeil(Height, TileSide);
  if (Width < 0 || Height < 0 || Tiles > MaxGridSize)
    return cudaErrorInvalidValue;
  if (Tiles == 0)
    return cudaSuccess;
  if (!Image || !Out)
    return cudaErrorInvalidValue;

  size_t OutBytes = sizeof(PassResult) * Width * Height;
  if (cudaError_t Error = cudaMemsetAsync(Out, 0, OutBytes, Stream))
    return Error;
  dim3 Block(TileSide, TileSide, NumPasses);
  accumulateKernel<<<Tiles, Block, 0, Stream>>>(Image, Width, Height, RunPass,
                                                Out);
  return cudaGetLastError();
}

template cudaError_t accumulate(const uint16_t *, int, int, PowersPass, float *,
                                cudaStream_t);

} // namespace synclint::kernels
