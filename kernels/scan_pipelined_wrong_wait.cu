// WRONG: the summer reads a stage before it waits for the copy that fills it.
// See scan_pipelined.cu.

#include "scan_stage.cuh"

namespace synclint::kernels {
namespace pipelined {

constexpr int NumStages = 7;
enum Role { Producer, Summer, LookBack, FirstScanner };
constexpr int BlockSize = (FirstScanner + NumStrips) * WarpSize;

template <typename T>
static __device__ void produce(Stage<T> *Ring, const Job<T> &Work) {
  for (int Step = 0;; ++Step) {
    Stage<T> &S = Ring[Step % NumStages];
    int Lap = Step / NumStages;
    S.Empty.wait(Lap - 1);
    // With tiles handed out by a counter, no block waits for one that has yet
    // to start.
    int Tile = lane() == 0 ? atomicAdd(Work.NextTile, 1) : 0;
    Tile = __shfl_sync(AllLanes, Tile, 0);
    S.fill(Work, Tile);
    if (Tile >= Work.NumTiles)
      return;
  }
}

/// Other blocks wait for these totals, so this warp waits for nothing but data.
template <typename T>
static __device__ void sumTiles(Stage<T> *Ring, const Job<T> &Work) {
  for (int Step = 0;; ++Step) {
    Stage<T> &S = Ring[Step % NumStages];
    int Lap = Step / NumStages;
    WarpSums<T> Sums = S.sumParts();
    S.Full.wait(Lap);
    int Tile = S.tile();
    if (Tile >= Work.NumTiles)
      return;
    if (lane() == 0)
      Work.Statuses[Tile].publish(Progress::TileTotal, Sums.Total);
    if (lane() % PartsPerStrip == 0)
      S.BeforeStrip[lane() / PartsPerStrip] = Sums.Before;
    S.Summed.arrive();
  }
}

template <typename T>
static __device__ void sumEarlierTiles(Stage<T> *Ring, const Job<T> &Work) {
  T Sum = 0;
  int NumSummed = 0;
  for (int Step = 0;; ++Step) {
    Stage<T> &S = Ring[Step % NumStages];
    int Lap = Step / NumStages;
    S.Full.wait(Lap);
    int Tile = S.tile();
    if (Tile >= Work.NumTiles)
      return;
    Sum += sumTileTotals(Work.Statuses, NumSummed, Tile);
    NumSummed = Tile;
    if (lane() == 0)
      S.BeforeTile = Sum;
    S.Summed.arrive();
  }
}

template <typename T>
static __device__ void scanStrips(Stage<T> *Ring, const Job<T> &Work,
                                  int Index) {
  for (int Step = 0;; ++Step) {
    Stage<T> &S = Ring[Step % NumStages];
    int Lap = Step / NumStages;
    S.Full.wait(Lap);
    int Tile = S.tile();
    if (Tile >= Work.NumTiles)
      return;
    int64_t First = int64_t{Tile} * TileSize + Index * StripSize;
    Strip<T, RowsPerStrip> Mine = S.strip(Index);
    Mine.scan(Work.Kind);
    S.Summed.wait(Lap);
    Mine.add(S.BeforeTile + S.BeforeStrip[Index]);
    S.Empty.arrive();
    Mine.store(Work.Out, First, Work.Count);
  }
}

template <typename T>
static __global__ __launch_bounds__(BlockSize) void scanKernel(Job<T> Work) {
#if __CUDA_ARCH__ >= 900
  extern __shared__ __align__(128) char SharedBytes[];
  auto *Ring = reinterpret_cast<Stage<T> *>(SharedBytes);
  if (threadIdx.x < NumStages) {
    Ring[threadIdx.x].Full.init(WarpSize);              // The producer.
    Ring[threadIdx.x].Summed.init(2 * WarpSize);        // Summer and look-back.
    Ring[threadIdx.x].Empty.init(NumStrips * WarpSize); // The scanners.
  }
  __syncthreads();

  int Warp = threadIdx.x / WarpSize;
  if (Warp == Producer)
    produce(Ring, Work);
  else if (Warp == Summer)
    sumTiles(Ring, Work);
  else if (Warp == LookBack)
    sumEarlierTiles(Ring, Work);
  else
    scanStrips(Ring, Work, Warp - FirstScanner);
#endif
}

/// Launches a block for each multiprocessor, as one ring fills its memory.
template <typename T>
static cudaError_t launch(const Job<T> &Work, cudaStream_t Stream) {
  constexpr int RingBytes = NumStages * sizeof(Stage<T>);
  int NumBlocks = 0;
  int MaxBytes = 0;
  cudaFuncAttributes Compiled;
  if (cudaError_t Error =
          queryDevice(cudaDevAttrMultiProcessorCount, NumBlocks))
    return Error;
  if (cudaError_t Error =
          queryDevice(cudaDevAttrMaxSharedMemoryPerBlockOptin, MaxBytes))
    return Error;
  if (cudaError_t Error = cudaFuncGetAttributes(&Compiled, scanKernel<T>))
    return Error;
  // A new GPU may be running code that was compiled for an old one.
  if (Compiled.ptxVersion < 90 || MaxBytes < RingBytes)
    return cudaErrorNotSupported;

  if (cudaError_t Error = cudaFuncSetAttribute(
          scanKernel<T>, cudaFuncAttributeMaxDynamicSharedMemorySize,
          RingBytes))
    return Error;
  if (cudaError_t Error = cudaMemsetAsync(
          Work.Statuses, 0, scanPipelinedWorkspaceBytes(Work.Count), Stream))
    return Error;
  scanKernel<<<NumBlocks, BlockSize, RingBytes, Stream>>>(Work);
  return cudaGetLastError();
}

} // namespace pipelined

/// A status for each tile, then the counter that hands the tiles out.
size_t scanPipelinedWorkspaceBytes(int64_t Count) {
  int64_t Tiles = Count > 0 ? divideCeil(Count, pipelined::TileSize) : 0;
  return Tiles * sizeof(pipelined::Status<unsigned>) + sizeof(int);
}

template <typename T>
cudaError_t scanPipelined(const T *In, int64_t Count, ScanKind Kind, T *Out,
                          Workspace Scratch, cudaStream_t Stream) {
  using Sum = SumType<T>;
  using Status = pipelined::Status<Sum>;
  int64_t Tiles = divideCeil(Count, pipelined::TileSize);
  if (Count == 0)
    return cudaSuccess;
  // The counter needs room to run past the last tile.
  if (Count < 0 || Tiles > INT32_MAX / 2 || !In || !Out)
    return cudaErrorInvalidValue;
  if (!Scratch.Data || !isAlignedFor<Status>(Scratch.Data) ||
      Scratch.Bytes < scanPipelinedWorkspaceBytes(Count))
    return cudaErrorInvalidValue;

  auto *Statuses = static_cast<Status *>(Scratch.Data);
  return pipelined::launch<Sum>({reinterpret_cast<const Sum *>(In),
                                 reinterpret_cast<Sum *>(Out), Count, Kind,
                                 static_cast<int>(Tiles), Statuses,
                                 reinterpret_cast<int *>(Statuses + Tiles)},
                                Stream);
}

template cudaError_t scanPipelined(const int *, int64_t, ScanKind, int *,
                                   Workspace, cudaStream_t);
template cudaError_t scanPipelined(const float *, int64_t, ScanKind, float *,
                                   Workspace, cudaStream_t);

} // namespace synclint::kernels
