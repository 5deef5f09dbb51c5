// RUN: expect %s
// Clocks, the exec mask and a DPP shift differ between threads, whatever their arguments.
#include <hip/hip_runtime.h>
__global__ void timed(int *out, unsigned long long deadline) {
  while (__builtin_amdgcn_s_memrealtime() < deadline)
    __syncthreads(); // expect: divergent-barrier
}
__global__ void cycles(int *out, unsigned long long deadline) {
  while (__builtin_readcyclecounter() < deadline)
    __syncthreads(); // expect: divergent-barrier
}
__global__ void lanes(int *out) {
  if (__builtin_amdgcn_read_exec() == ~0ull)
    __syncthreads(); // expect: divergent-barrier
}
__global__ void dpp(int *out) {
  if (__builtin_amdgcn_update_dpp(0, 1, 0x111, 0xf, 0xf, false))
    __syncthreads(); // expect: divergent-barrier
}
void launch(int *p) { lanes<<<1, 96>>>(p); }
