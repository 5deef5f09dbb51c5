// One stage of the pipelined scan's ring, and the work that warps do on it.

#ifndef SYNCLINT_KERNELS_SCAN_STAGE_CUH
#define SYNCLINT_KERNELS_SCAN_STAGE_CUH

#include "look_back.cuh"
#include "mbarrier.cuh"
#include "strip.cuh"

namespace synclint::kernels::pipelined {

constexpr int NumStrips = 8;
constexpr int RowsPerStrip = 8;
constexpr int StripSize = RowsPerStrip * RowSize;
constexpr int TileSize = NumStrips * StripSize;
constexpr int PartsPerStrip = WarpSize / NumStrips;

/// One warp reads the status of every tile, so each gets a 32-byte sector and
/// not a whole cache line.
template <typename T> using Status = TileStatus<T, 32>;

template <typename T> struct Job {
  const T *In;
  T *Out;
  int64_t Count;
  ScanKind Kind;
  int NumTiles;
  Status<T> *Statuses;
  int *NextTile;
};

template <typename T> struct alignas(128) Stage {
  T Values[TileSize];
  int Tile;
  MBarrier Full; ///< Values and Tile are set.

  T BeforeTile;             ///< The sum of all earlier tiles.
  T BeforeStrip[NumStrips]; ///< The sum of this tile's earlier strips.
  MBarrier Summed;          ///< BeforeTile and BeforeStrip are set.

  MBarrier Empty; ///< No warp needs this stage's contents any more.

  /// Starts to fill the stage with \p NewTile, padded with zeros, and arrives
  /// on Full. A bulk copy takes only whole, aligned vectors, so the calling
  /// warp stores the rest itself.
  __device__ void fill(const Job<T> &Work, int NewTile) {
    int64_t First = min(int64_t{NewTile} * TileSize, Work.Count);
    const T *From = Work.In + First;
    int NumValid = min(Work.Count - First, int64_t{TileSize});
    int NumInBulk =
        isAlignedFor<Vector<T>>(From) ? NumValid - NumValid % VectorSize : 0;
    for (int I = NumInBulk + lane(); I < TileSize; I += WarpSize)
      Values[I] = I < NumValid ? From[I] : 0;
    if (lane() == 0)
      Tile = NewTile;
    if (lane() == 0 && NumInBulk > 0)
      Full.arriveAndCopy(Values, From, NumInBulk * sizeof(T));
    else
      Full.arrive();
  }

  /// The shuffle gives all lanes one value, so a warp may branch on the result.
  __device__ int tile() const { return __shfl_sync(AllLanes, Tile, 0); }

  __device__ Strip<T, RowsPerStrip> strip(int Index) const {
    Strip<T, RowsPerStrip> Loaded;
    Loaded.loadVectors(Values + Index * StripSize);
    return Loaded;
  }

  /// Gives each lane a consecutive part of the tile, and returns the sum of the
  /// parts before it and the sum of all.
  __device__ WarpSums<T> sumParts() const {
    constexpr int NumVectors = TileSize / RowSize;
    auto *Part =
        reinterpret_cast<const Vector<T> *>(Values) + lane() * NumVectors;
    T Sum = 0;
#pragma unroll
    for (int I = 0; I < NumVectors; ++I) {
      // Neighbouring lanes go in different orders, to stay in different banks.
      Vector<T> V = Part[I ^ (lane() % 8)];
      Sum += (V.Items[0] + V.Items[1]) + (V.Items[2] + V.Items[3]);
    }
    return scanWarp(Sum);
  }
};

} // namespace synclint::kernels::pipelined

#endif // SYNCLINT_KERNELS_SCAN_STAGE_CUH
