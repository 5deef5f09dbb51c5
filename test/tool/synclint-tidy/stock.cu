// Stock clang-tidy, with Clang's own CUDA headers in place of synclint's.
// It has no sanitizer runtime to offer an instrumented plugin.
// REQUIRES: cuda-toolkit
// UNSUPPORTED: sanitizers
// RUN: clang-tidy --load=%build/lib/libsynclint-tidy.so --config='Checks: -*,cuda-*' %s \
// RUN:   -- --cuda-path=%cuda --cuda-gpu-arch=sm_80 | FileCheck %s --implicit-check-not='{{^[^|]*}}warning:'

__global__ void branch(int *out, int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    // CHECK: [[#@LINE+1]]:5: warning: {{.*}} [cuda-divergent-barrier]
    __syncthreads();
}

__global__ void shuffle(int *out) {
  if (threadIdx.x < 7)
    // CHECK: [[#@LINE+1]]:24: warning: {{.*}} [cuda-divergent-warp-sync]
    out[threadIdx.x] = __shfl_xor_sync(0xffffffff, 1, 16);
  __syncthreads();
}

__global__ void ticket(int *counter) {
  if (atomicAdd(counter, 1) == 0)
    // CHECK: [[#@LINE+1]]:5: warning: {{.*}} [cuda-divergent-barrier]
    __syncthreads();
}

__global__ void uniform(float *out, int n) {
  if (min(n, (int)blockIdx.x) > sqrtf(blockDim.x))
    __syncthreads();
  if (__syncthreads_or(threadIdx.x == n))
    __syncthreads();
  if (threadIdx.x / warpSize == 0)
    __syncwarp();
}
