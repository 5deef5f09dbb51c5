// RUN: expect %s
// Device functions that HIP's headers declare.
#include <hip/hip_runtime.h>
__global__ void a(int *d) { if (__match_any(d[threadIdx.x]) == 1) __syncthreads(); } // expect: divergent-barrier
__global__ void b(int *d) { if (__hip_move_dpp(d[threadIdx.x], 0x111, 0xf, 0xf, false)) __syncthreads(); } // expect: divergent-barrier
__global__ void c(int *d) { if (__hip_ds_swizzle(d[threadIdx.x], 0x41f)) __syncthreads(); } // expect: divergent-barrier
__global__ void e(int *d) { if (__ockl_get_local_id(0) == 0) __syncthreads(); } // expect: divergent-barrier
__global__ void f(float *d) { if (safeAtomicAdd(d, 1.f) == 0) __syncthreads(); } // expect: divergent-barrier
__global__ void g(float *d) { if (__fns64(5, 0, threadIdx.x) == 0) __syncthreads(); } // expect: divergent-barrier
__global__ void h(float *d) { if (__ffsll(__ballot(d[threadIdx.x])) == 0) __syncthreads(); } // expect: divergent-barrier
