// What older toolkits had and HIP still has. All are templates, so that the
// toolkit's and the user's own declarations win.
#pragma once

#ifdef __HIP__
#define __SYNCLINT_VOTES unsigned long long
#else
#define __SYNCLINT_VOTES unsigned
#endif

template <class Value>
__device__ Value __shfl(Value var, int srcLane, int width = warpSize);
template <class Value>
__device__ Value __shfl_up(Value var, unsigned delta, int width = warpSize);
template <class Value>
__device__ Value __shfl_down(Value var, unsigned delta, int width = warpSize);
template <class Value>
__device__ Value __shfl_xor(Value var, int laneMask, int width = warpSize);
template <class = void> __device__ int __all(int);
template <class = void> __device__ int __any(int);
template <class = void> __device__ __SYNCLINT_VOTES __ballot(int);

#ifdef __HIP__
#include "../libraries/texture_references.h"
#endif

#define __SYNCLINT_REMOVED_CALL(name)                                          \
  template <class... Arguments>                                                \
  __SYNCLINT_API(Error_t)                                                      \
  __SYNCLINT_API(name)(const Arguments &...);
__SYNCLINT_REMOVED_CALL(BindSurfaceToArray)
__SYNCLINT_REMOVED_CALL(BindTexture)
__SYNCLINT_REMOVED_CALL(BindTexture2D)
__SYNCLINT_REMOVED_CALL(BindTextureToArray)
__SYNCLINT_REMOVED_CALL(ThreadExit)
__SYNCLINT_REMOVED_CALL(ThreadSynchronize)
__SYNCLINT_REMOVED_CALL(UnbindTexture)
