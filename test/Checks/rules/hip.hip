// HIP's wavefronts.
//
// RUN: expect %s

#include <hip/hip_runtime.h>

// Shuffles and votes with no mask act on whichever lanes are there.
__global__ void maskless(int *data) {
  if (data[threadIdx.x]) data[threadIdx.x] = __shfl_down(data[threadIdx.x], 1) + __any(data[0]);
  __syncthreads();
}

// A masked collective excuses no lane that left.
__global__ void masked_after_return(int *data, int n) {
  if (threadIdx.x >= n) return;
  data[threadIdx.x] = __any_sync(~0ull, data[threadIdx.x]); // expect: divergent-warp-sync
}

// Nor do two arms pair up.
__global__ void masked_in_both_arms(int *data) {
  if (threadIdx.x & 1)
    data[0] = __shfl_xor_sync(~0ull, data[1], 1); // expect: divergent-warp-sync
  else
    data[1] = __shfl_xor_sync(~0ull, data[0], 1);
}

// An index divided by 32 splits a wavefront of 64, and one divided by warpSize does not.
__global__ void wavefront_width(int *data) {
  if (threadIdx.x / warpSize == 0) data[0] = __any_sync(~0ull, data[1]);
  if (threadIdx.x / 32 == 0) data[0] = __any_sync(~0ull, data[1]); // expect: divergent-warp-sync
}

// The block's barrier, and the wavefront's, which does nothing.
__global__ void builtins() {
  if (hipThreadIdx_x & 1) __builtin_amdgcn_wave_barrier();
  if (hipThreadIdx_x < 64) __builtin_amdgcn_s_barrier(); // expect: divergent-barrier
}

// The first lane's value is the same in a wavefront only.
__global__ void first_lane(const int *in) {
  if (__builtin_amdgcn_readfirstlane(in[threadIdx.x])) __syncthreads(); // expect: divergent-barrier
}

// The launch macro gives the shape.
__global__ void launched_by_macro() {
  if (threadIdx.x < 128) __syncthreads();
}
void run() { hipLaunchKernelGGL(launched_by_macro, dim3(1), dim3(128), 0, 0); }
