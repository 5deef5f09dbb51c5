// Decoupled look-back: passes a running sum from tile to tile within a launch.
//
// A tile publishes its own total as soon as it has it. It then adds up the
// totals of the tiles before it, back to one that has already published the sum
// of everything up to its end, and publishes such a sum itself.

#ifndef SYNCLINT_KERNELS_LOOK_BACK_CUH
#define SYNCLINT_KERNELS_LOOK_BACK_CUH

#include "warp_scan.cuh"

#include <cuda/atomic>

namespace synclint::kernels {

enum class Progress : uint8_t { Pending = 0, TileTotal, RunningTotal };

/// What one tile has published; all zeros at the start of a launch. By default
/// each fills a cache line, so that tiles do not contend for one.
template <typename T, int Bytes = 128> class alignas(Bytes) TileStatus {
public:
  struct Report {
    Progress State;
    T Sum;
  };

  __device__ void publish(Progress State, T Sum) {
    uint32_t Bits;
    memcpy(&Bits, &Sum, sizeof(Bits));
    word().store(static_cast<uint64_t>(State) << 32 | Bits,
                 cuda::memory_order_relaxed);
  }

  __device__ Report read() {
    uint64_t Packed = word().load(cuda::memory_order_relaxed);
    auto Bits = static_cast<uint32_t>(Packed);
    T Sum;
    memcpy(&Sum, &Bits, sizeof(Sum));
    return {static_cast<Progress>(Packed >> 32), Sum};
  }

private:
  static_assert(sizeof(T) == sizeof(uint32_t));

  __device__ cuda::atomic_ref<uint64_t, cuda::thread_scope_device> word() {
    return cuda::atomic_ref<uint64_t, cuda::thread_scope_device>(Word);
  }

  // The state and the sum share a word, so no fence has to order them.
  uint64_t Word;
};

/// Publishes \p TileTotal and returns the sum of all tiles before \p Tile, each
/// of which must belong to a block that has started. One whole warp calls this.
template <typename T>
__device__ T lookBack(TileStatus<T> *Statuses, int Tile, T TileTotal) {
  int Lane = lane();
  if (Lane == 0)
    Statuses[Tile].publish(Progress::TileTotal, TileTotal);

  T Before = 0;
  unsigned FinishedLanes = 0;
  for (int Other = Tile - 1 - Lane; FinishedLanes == 0; Other -= WarpSize) {
    // The warp votes on both loops, so its lanes leave them together.
    typename TileStatus<T>::Report Seen = {Progress::RunningTotal, 0};
    do {
      if (Other >= 0)
        Seen = Statuses[Other].read();
    } while (__any_sync(AllLanes, Seen.State == Progress::Pending));
    FinishedLanes =
        __ballot_sync(AllLanes, Seen.State == Progress::RunningTotal);

    bool CoveredByNearerTile = (FinishedLanes & ((1U << Lane) - 1)) != 0;
    Before += scanWarp<T>(CoveredByNearerTile ? 0 : Seen.Sum).Total;
  }

  if (Lane == 0)
    Statuses[Tile].publish(Progress::RunningTotal, Before + TileTotal);
  return Before;
}

/// Returns the sum of the totals of tiles \p Begin to \p End - 1, once all are
/// published. A block that takes many tiles can keep a running sum with this,
/// and so never waits for another block's look-back. One whole warp calls this.
template <typename T, int Bytes>
__device__ T sumTileTotals(TileStatus<T, Bytes> *Statuses, int Begin, int End) {
  // A lane's reads overlap, so a batch takes about as long as one read.
  constexpr int ReadsPerLane = 8;
  T Sum = 0;
  for (; Begin < End; Begin += ReadsPerLane * WarpSize) {
    typename TileStatus<T, Bytes>::Report Seen[ReadsPerLane];
    bool IsPending;
    do {
      for (int K = 0; K < ReadsPerLane; ++K) {
        int Tile = Begin + K * WarpSize + lane();
        Seen[K] = {Progress::TileTotal, 0};
        if (Tile < End)
          Seen[K] = Statuses[Tile].read();
      }
      IsPending = false;
      for (auto &Report : Seen)
        IsPending |= Report.State == Progress::Pending;
    } while (__any_sync(AllLanes, IsPending));
    for (auto &Report : Seen)
      Sum += Report.Sum;
  }
  return scanWarp(Sum).Total;
}

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_LOOK_BACK_CUH
