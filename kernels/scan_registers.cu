// A scan that reads and writes each value once.
//
// A block keeps a tile in registers, and each of its warps one strip of that.

#include "look_back.cuh"
#include "strip.cuh"

namespace synclint::kernels {

// Three such tiles fill a multiprocessor's registers, so that some blocks have
// loads in flight while others wait in the look-back.
constexpr int BlockSize = 256;
constexpr int BlocksPerMultiprocessor = 3;
constexpr int NumWarps = BlockSize / WarpSize;
constexpr int RowsPerStrip = 12;
constexpr int StripSize = RowsPerStrip * RowSize;
constexpr int TileSize = NumWarps * StripSize;

template <typename T>
static __global__
__launch_bounds__(BlockSize, BlocksPerMultiprocessor) void scanKernel(
    const T *In, int64_t Count, ScanKind Kind, T *Out, TileStatus<T> *Statuses,
    int *NextTile) {
  __shared__ int ClaimedTile;
  __shared__ T WarpTotals[NumWarps];
  __shared__ T WarpOffsets[NumWarps];
  int Warp = threadIdx.x / WarpSize;
  int Lane = lane();

  // Blocks may start in any order. With tiles handed out by a counter, none
  // waits for a block that has yet to start.
  if (threadIdx.x == 0)
    ClaimedTile = atomicAdd(NextTile, 1);
  __syncthreads();
  int Tile = ClaimedTile;

  int64_t First = int64_t{Tile} * TileSize + Warp * StripSize;
  Strip<T, RowsPerStrip> Mine;
  Mine.load(In, First, Count);
  T WarpTotal = Mine.scan(Kind);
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

  Mine.add(WarpOffsets[Warp]);
  Mine.store(Out, First, Count);
}

/// A status for each tile, then the counter that hands the tiles out.
size_t scanInRegistersWorkspaceBytes(int64_t Count) {
  int64_t Tiles = Count > 0 ? divideCeil(Count, TileSize) : 0;
  return Tiles * sizeof(TileStatus<unsigned>) + sizeof(int);
}

template <typename T>
cudaError_t scanInRegisters(const T *In, int64_t Count, ScanKind Kind, T *Out,
                            Workspace Scratch, cudaStream_t Stream) {
  using Sum = SumType<T>;
  int64_t Tiles = divideCeil(Count, TileSize);
  size_t Bytes = scanInRegistersWorkspaceBytes(Count);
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
  scanKernel<<<Tiles, BlockSize, 0, Stream>>>(
      reinterpret_cast<const Sum *>(In), Count, Kind,
      reinterpret_cast<Sum *>(Out), Statuses,
      reinterpret_cast<int *>(Statuses + Tiles));
  return cudaGetLastError();
}

template cudaError_t scanInRegisters(const int *, int64_t, ScanKind, int *,
                                     Workspace, cudaStream_t);
template cudaError_t scanInRegisters(const float *, int64_t, ScanKind, float *,
                                     Workspace, cudaStream_t);

} // namespace synclint::kernels
