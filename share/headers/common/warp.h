// Warp collectives with a mask.
#pragma once

#ifdef __HIP__
using __lane_mask = unsigned long long;
#else
using __lane_mask = unsigned;
#endif

#ifdef __HIP__
// Templates, since programs for ROCm 6 define their own.
template <class = void> __device__ void __syncwarp();
template <class = void> __device__ void __syncwarp(__lane_mask mask);
#else
__device__ void __syncwarp(__lane_mask mask = ~__lane_mask(0));
#endif
__device__ __lane_mask __activemask(), __ballot_sync(__lane_mask mask, int);
__device__ int __all_sync(__lane_mask mask, int),
    __any_sync(__lane_mask mask, int), __uni_sync(__lane_mask mask, int);

#define __SYNCLINT_SHUFFLES(T)                                                 \
  __device__ T __shfl_sync(__lane_mask mask, T var, int srcLane,               \
                           int width = warpSize),                              \
      __shfl_up_sync(__lane_mask mask, T var, unsigned delta,                  \
                     int width = warpSize),                                    \
      __shfl_down_sync(__lane_mask mask, T var, unsigned delta,                \
                       int width = warpSize),                                  \
      __shfl_xor_sync(__lane_mask mask, T var, int laneMask,                   \
                      int width = warpSize);
#define __SYNCLINT_COLLECTIVES(T)                                              \
  __SYNCLINT_SHUFFLES(T)                                                       \
  __device__ __lane_mask __match_any_sync(__lane_mask mask, T value),          \
      __match_all_sync(__lane_mask mask, T value, int *pred);
__SYNCLINT_COLLECTIVES(int)
__SYNCLINT_COLLECTIVES(unsigned)
__SYNCLINT_COLLECTIVES(long)
__SYNCLINT_COLLECTIVES(unsigned long)
__SYNCLINT_COLLECTIVES(long long)
__SYNCLINT_COLLECTIVES(unsigned long long)
__SYNCLINT_COLLECTIVES(float)
__SYNCLINT_COLLECTIVES(double)

#define __SYNCLINT_REDUCTION(op, T)                                            \
  __device__ T __reduce_##op##_sync(__lane_mask mask, T value);
__SYNCLINT_REDUCTION(add, int)
__SYNCLINT_REDUCTION(min, int)
__SYNCLINT_REDUCTION(max, int)
__SYNCLINT_REDUCTION(add, unsigned)
__SYNCLINT_REDUCTION(min, unsigned)
__SYNCLINT_REDUCTION(max, unsigned)
__SYNCLINT_REDUCTION(and, unsigned)
__SYNCLINT_REDUCTION(or, unsigned)
__SYNCLINT_REDUCTION(xor, unsigned)
