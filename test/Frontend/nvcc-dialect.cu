// Code that nvcc accepts and stock Clang does not. Each kernel has a fault that
// is only found if the construct before it was understood.
// RUN: exits 1 synclint -v %s -- -rdc=true 2>&1 | FileCheck %s --implicit-check-not='parse error' --implicit-check-not=warning:
// RUN: exits 1 synclint -v %s -- -rdc=true -nocudainc 2>&1 | FileCheck %s --implicit-check-not='parse error' --implicit-check-not=warning:
// RUN: %if nvcc %{ nvcc -arch=sm_90 -rdc=true -w -ptx %s -o %t.ptx %}

#include <cuda/barrier>

__global__ void spacedLaunch(int n) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (threadIdx.x < n) __syncthreads();
}

template <int Threads> __global__ void onlyLaunched() {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (threadIdx.x < Threads) __syncthreads();
}

void host(float x, int n) {
  const int blocks = isfinite(x) ? min(n, 4) : max(1u, n);
  const char narrowed[] = {n};
  register float root = rsqrtf(x);
  spacedLaunch << <blocks, 64 >> > (n);
  onlyLaunched<32> << <blocks, 64>>>();
}

__global__ void singlePercent() {
  unsigned lane;
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (lane < 4) __syncthreads();
}

#define BODY(...) __VA_ARGS__
__global__ void pragmaInArgument() {
  BODY(
#pragma unroll
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
    for (int i = threadIdx.x; i < 40; i += 32) __syncthreads();
  )
}

#define UNROLL #pragma unroll
__global__ void pragmaInDefinition() {
  UNROLL
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  for (int i = threadIdx.x; i < 40; i += 32) __syncthreads();
}

__global__ void hintsAndAtomics(int *data) {
  __stcs(data, 1);
  __stcg(data + 1, __ldcs(data + 2));
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
  int ticket = __nv_atomic_fetch_add(data, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
#else
  int ticket = atomicAdd(data, 1);
#endif
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (ticket) __syncthreads();
}

struct Counter {
  int value = 0;
};

template <class T> __global__ void constructedShared(int *data) {
  __shared__ cuda::barrier<cuda::thread_scope_block> arrived;
  __shared__ T counter;
  if (threadIdx.x == 0) init(&arrived, blockDim.x);
  counter.value = threadIdx.x;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (counter.value) __syncthreads();
  counter.value = 0;
  __syncthreads();
  // Uniform only because the variable is still known to be shared.
  if (threadIdx.x == 0) counter.value = data[threadIdx.x];
  __syncthreads();
  if (counter.value) __syncthreads();
}
template __global__ void constructedShared<Counter>(int *);

__managed__ int managed;
const int hostTable = 7;

#ifdef __NVCC__
__global__ void __maxnreg__(32) onlyForNvcc(const __grid_constant__ int n) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (threadIdx.x < n + managed + hostTable) __syncthreads();
}
#endif

__global__ void launchesFromDevice(int n) {
  spacedLaunch<<<1, 64>>>(n);
}
