// Scans each tile, scans the tiles' totals, and adds those to the tiles. No
// barrier spans blocks, so each of the three steps is a launch of its own.

#include "scan.h"

namespace synclint::kernels {

constexpr int TileSize = 256;

template <typename T>
static __global__ void scanTilesKernel(const T *In, int64_t Count,
                                       ScanKind Kind, T *Out, T *Totals) {
  __shared__ T Sums[2][TileSize];

  // Threads past the end scan zeros, so that they reach the barriers too.
  int64_t Index = int64_t{blockIdx.x} * TileSize + threadIdx.x;
  T Sum = Index < Count ? In[Index] : 0;
  int Side = 0;
  Sums[Side][threadIdx.x] = Sum;
  __syncthreads();
  for (unsigned Stride = 1; Stride < TileSize; Stride *= 2) {
    if (threadIdx.x >= Stride)
      Sum += Sums[Side][threadIdx.x - Stride];
    Side ^= 1;
    Sums[Side][threadIdx.x] = Sum;
    __syncthreads();
  }

  T Before = threadIdx.x > 0 ? Sums[Side][threadIdx.x - 1] : 0;
  if (Index < Count)
    Out[Index] = Kind == ScanKind::Inclusive ? Sum : Before;
  if (threadIdx.x == TileSize - 1)
    Totals[blockIdx.x] = Sum;
}

template <typename T>
static __global__ void addOffsetsKernel(const T *Offsets, int64_t Count,
                                        T *Out) {
  int64_t Index = int64_t{blockIdx.x} * TileSize + threadIdx.x;
  if (Index < Count)
    Out[Index] += Offsets[blockIdx.x];
}

/// \p Totals has room for this level's totals and, after them, all further
/// levels'.
template <typename T>
static cudaError_t scanLevel(const T *In, int64_t Count, ScanKind Kind, T *Out,
                             T *Totals, cudaStream_t Stream) {
  int64_t Tiles = divideCeil(Count, TileSize);
  scanTilesKernel<<<Tiles, TileSize, 0, Stream>>>(In, Count, Kind, Out, Totals);
  if (cudaError_t Error = cudaGetLastError())
    return Error;
  if (Tiles == 1)
    return cudaSuccess;

  if (cudaError_t Error = scanLevel(Totals, Tiles, ScanKind::Exclusive, Totals,
                                    Totals + Tiles, Stream))
    return Error;
  addOffsetsKernel<<<Tiles, TileSize, 0, Stream>>>(Totals, Count, Out);
  return cudaGetLastError();
}

size_t scanWorkspaceBytes(int64_t Count) {
  size_t NumTotals = 1;
  while (Count > TileSize) {
    Count = divideCeil(Count, TileSize);
    NumTotals += Count;
  }
  return NumTotals * sizeof(uint32_t);
}

template <typename T>
cudaError_t scan(const T *In, int64_t Count, ScanKind Kind, T *Out,
                 Workspace Scratch, cudaStream_t Stream) {
  static_assert(sizeof(T) == sizeof(uint32_t));
  if (Count == 0)
    return cudaSuccess;
  if (Count < 0 || Count > MaxGridSize * TileSize || !In || !Out)
    return cudaErrorInvalidValue;
  if (!Scratch.Data || !isAlignedFor<T>(Scratch.Data) ||
      Scratch.Bytes < scanWorkspaceBytes(Count))
    return cudaErrorInvalidValue;

  using Sum = SumType<T>;
  return scanLevel(reinterpret_cast<const Sum *>(In), Count, Kind,
                   reinterpret_cast<Sum *>(Out),
                   static_cast<Sum *>(Scratch.Data), Stream);
}

template cudaError_t scan(const int *, int64_t, ScanKind, int *, Workspace,
                          cudaStream_t);
template cudaError_t scan(const float *, int64_t, ScanKind, float *, Workspace,
                          cudaStream_t);

} // namespace synclint::kernels
