// A scan that reads and writes each value once.
//
// A block keeps a tile in registers. Each warp owns consecutive rows of it, and
// each lane one 16-byte vector of every row, so all accesses are coalesced.

#include "look_back.cuh"
#include "scan.h"

namespace synclint::kernels {

// Three such tiles fill a multiprocessor's registers, so that some blocks have
// loads in flight while others wait in the look-back.
constexpr int BlockSize = 256;
constexpr int BlocksPerMultiprocessor = 3;
constexpr int NumWarps = BlockSize / WarpSize;
constexpr int VectorSize = 4;
constexpr int RowSize = WarpSize * VectorSize;
constexpr int RowsPerWarp = 12;
constexpr int TileSize = NumWarps * RowsPerWarp * RowSize;

template <typename T> struct alignas(16) Vector {
  T Items[VectorSize];
};

/// A thread's share of a tile. Row R starts at index First + R * RowSize.
/// Loops over the rows are unrolled, which keeps them in registers.
template <typename T> struct Share {
  Vector<T> Rows[RowsPerWarp];
  int64_t First;

  __device__ void loadVectors(const T *In) {
#pragma unroll
    for (int R = 0; R < RowsPerWarp; ++R)
      Rows[R] = reinterpret_cast<const Vector<T> *>(In + First)[R * WarpSize];
  }

  __device__ void storeVectors(T *Out) const {
#pragma unroll
    for (int R = 0; R < RowsPerWarp; ++R)
      reinterpret_cast<Vector<T> *>(Out + First)[R * WarpSize] = Rows[R];
  }

  /// Calls \p Visit with each item and its distance from First.
  template <typename Fn> __device__ void forEachItem(Fn Visit) {
#pragma unroll
    for (int R = 0; R < RowsPerWarp; ++R)
      for (int K = 0; K < VectorSize; ++K)
        Visit(Rows[R].Items[K], R * RowSize + K);
  }
};

/// Replaces a warp's rows by their prefix sums, and returns their total.
template <typename T>
static __device__ T scanRows(Share<T> &Mine, ScanKind Kind) {
  T WarpTotal = 0;
#pragma unroll
  for (Vector<T> &Row : Mine.Rows) {
    T Sum = 0;
    for (T &Item : Row.Items) {
      T Before = Sum;
      Sum += Item;
      Item = Kind == ScanKind::Inclusive ? Sum : Before;
    }
    WarpSums<T> Lanes = scanWarp(Sum);
    for (T &Item : Row.Items)
      Item += WarpTotal + Lanes.Before;
    WarpTotal += Lanes.Total;
  }
  return WarpTotal;
}

template <typename T>
static __global__
__launch_bounds__(BlockSize, BlocksPerMultiprocessor) void scanTunedKernel(
    const T *In, int64_t Count, ScanKind Kind, T *Out, TileStatus<T> *Statuses,
    int *NextTile) {
  __shared__ int ClaimedTile;
  __shared__ T WarpTotals[NumWarps];
  __shared__ T WarpOffsets[NumWarps];
  int Warp = threadIdx.x / WarpSize;
  int Lane = threadIdx.x % WarpSize;

  // Blocks may start in any order. With tiles handed out by a counter, none
  // waits for a block that has yet to start.
  if (threadIdx.x == 0)
    ClaimedTile = atomicAdd(NextTile, 1);
  __syncthreads();
  int Tile = ClaimedTile;

  Share<T> Mine;
  int64_t TileStart = int64_t{Tile} * TileSize;
  Mine.First = TileStart + Warp * RowsPerWarp * RowSize + Lane * VectorSize;
  int Remaining = min(Count - Mine.First, int64_t{TileSize});
  bool UseVectors = TileStart + TileSize <= Count &&
                    isAlignedFor<Vector<T>>(In) && isAlignedFor<Vector<T>>(Out);
  if (UseVectors)
    Mine.loadVectors(In);
  else
    Mine.forEachItem([&](T &Item, int Distance) {
      Item = Distance < Remaining ? In[Mine.First + Distance] : 0;
    });

  T WarpTotal = scanRows(Mine, Kind);
  if (Lane == 0)
    WarpTotals[Warp] = WarpTotal;
  __syncthreads();

  // A whole warp takes this branch, so it may hold warp collectives.
  if (Warp == 0) {
    WarpSums<T> Warps = scanWarp<T>(Lane < NumWarps ? WarpTotals[Lane] : 0);
    T BeforeTile = lookBack(Statuses, Tile, Warps.Total);
    if (Lane < NumWarps)
      WarpOffsets[Lane] = BeforeTile + Warps.Before;
  }
  __syncthreads();

  T Offset = WarpOffsets[Warp];
  Mine.forEachItem([&](T &Item, int) { Item += Offset; });
  if (UseVectors)
    Mine.storeVectors(Out);
  else
    Mine.forEachItem([&](T Item, int Distance) {
      if (Distance < Remaining)
        Out[Mine.First + Distance] = Item;
    });
}

/// A status for each tile, then the counter that hands the tiles out.
size_t scanTunedWorkspaceBytes(int64_t Count) {
  int64_t Tiles = Count > 0 ? divideCeil(Count, TileSize) : 0;
  return Tiles * sizeof(TileStatus<unsigned>) + sizeof(int);
}

template <typename T>
cudaError_t scanTuned(const T *In, int64_t Count, ScanKind Kind, T *Out,
                      Workspace Scratch, cudaStream_t Stream) {
  using Sum = SumType<T>;
  int64_t Tiles = divideCeil(Count, TileSize);
  size_t Bytes = scanTunedWorkspaceBytes(Count);
  if (Count == 0)
    return cudaSuccess;
  if (Count < 0 || Tiles > MaxGridSize || !In || !Out)
    return cudaErrorInvalidValue;
  if (!Scratch.Data || !isAlignedFor<TileStatus<Sum>>(Scratch.Data) ||
      Scratch.Bytes < Bytes)
    return cudaErrorInvalidValue;

  if (cudaError_t Error = cudaMemsetAsync(Scratch.Data, 0, Bytes, Stream))
    return Error;
  auto *Statuses = static_cast<TileStatus<Sum> *>(Scratch.Data);
  scanTunedKernel<<<Tiles, BlockSize, 0, Stream>>>(
      reinterpret_cast<const Sum *>(In), Count, Kind,
      reinterpret_cast<Sum *>(Out), Statuses,
      reinterpret_cast<int *>(Statuses + Tiles));
  return cudaGetLastError();
}

template cudaError_t scanTuned(const int *, int64_t, ScanKind, int *, Workspace,
                               cudaStream_t);
template cudaError_t scanTuned(const float *, int64_t, ScanKind, float *,
                               Workspace, cudaStream_t);

} // namespace synclint::kernels
