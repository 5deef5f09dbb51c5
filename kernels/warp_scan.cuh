// A prefix sum across the lanes of a warp.

#ifndef SYNCLINT_KERNELS_WARP_SCAN_CUH
#define SYNCLINT_KERNELS_WARP_SCAN_CUH

#include "common.h"

namespace synclint::kernels {

/// The calling thread's place in its warp, in a block with one axis.
inline __device__ int lane() { return threadIdx.x % WarpSize; }

template <typename T> struct WarpSums {
  T Before; ///< The sum over the lower lanes.
  T Total;  ///< The sum over all lanes.
};

/// All 32 lanes must call this together.
template <typename T> __device__ WarpSums<T> scanWarp(T Value) {
  int Lane = lane();
  for (int Stride = 1; Stride < WarpSize; Stride *= 2) {
    // Every lane shuffles; only the addition is guarded.
    T Lower = __shfl_up_sync(AllLanes, Value, Stride);
    if (Lane >= Stride)
      Value += Lower;
  }
  T Before = __shfl_up_sync(AllLanes, Value, 1);
  T Total = __shfl_sync(AllLanes, Value, WarpSize - 1);
  return {Lane > 0 ? Before : 0, Total};
}

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_WARP_SCAN_CUH
