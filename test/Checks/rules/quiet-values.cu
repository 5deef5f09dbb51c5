// Values that look as if they differed between threads, beside some that do.
//
// RUN: expect %s
// RUN: exits 1 synclint -v %s 2>&1 | FileCheck %s

#include <curand_kernel.h>

__global__ void seeded_by_block(unsigned long long seed) {
  curandState rng;
  curand_init(seed, blockIdx.x, 0, &rng);
  curand(&rng);
  if (curand_uniform(&rng) < 0.5f) __syncthreads();
}

__global__ void seeded_by_thread(unsigned long long seed) {
  curandState rng;
  curand_init(seed, threadIdx.x, 0, &rng);
  if (curand_uniform(&rng) < 0.5f) __syncthreads(); // expect: divergent-barrier
}

__global__ void advanced_in_one_thread(unsigned long long seed) {
  curandState rng;
  curand_init(seed, 0, 0, &rng);
  if (threadIdx.x == 0) curand(&rng);
  if (curand(&rng) & 1) __syncthreads(); // expect: divergent-barrier
}

__global__ void state_in_common(curandState *states) {
  if (curand(&states[blockIdx.x]) & 1) __syncthreads(); // expect: divergent-barrier
}

__global__ void butterfly_of_bool(const float *p) {
  bool small = p[threadIdx.x] < 1;
  for (int d = 1; d < 32; d *= 2) small = small & (bool)__shfl_xor_sync(~0u, small, d);
  if (small) __syncwarp();
  __syncthreads();
}

__global__ void butterfly_that_drops_bits(const int *p) {
  int v = p[threadIdx.x];
  for (int d = 1; d < 32; d *= 2) v = v + (char)__shfl_xor_sync(~0u, v, d);
  if (v) __syncwarp(); // expect: divergent-warp-sync
  __syncthreads();
}

__global__ void counter_after_array(const int *slots, int room) {
  extern __shared__ int cells[];
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'count' starts a part of shared memory
  int *count = cells + room;
  for (int pass = 0; pass < *count; ++pass) {
    cells[slots[threadIdx.x]] = pass;
    __syncthreads();
  }
}

__global__ void counter_written_again(const int *slots, int room) {
  extern __shared__ int cells[];
  int *count = cells + room;
  for (int pass = 0; pass < *count; ++pass) {
    (cells + room)[slots[threadIdx.x]] = pass;
    __syncthreads(); // expect: divergent-barrier
  }
}

__global__ void pointer_to_an_element(int k) {
  extern __shared__ int cells[];
  int *pivot = cells + k;
  cells[threadIdx.x] = threadIdx.x;
  if (*pivot) __syncthreads(); // expect: divergent-barrier
}

__global__ void pointer_to_the_last(const int *slots, int room) {
  extern __shared__ int cells[];
  int *last = cells + room - 1;
  cells[slots[threadIdx.x]] = 1;
  if (*last) __syncthreads(); // expect: divergent-barrier
}

__global__ void padded_to_the_stride(int rows, int width) {
  const int whole = width / 32 * 32;
  for (int row = 0; row < rows; ++row)
    for (int k = threadIdx.x % 32; k < width; k += 32) {
      if (k >= whole) continue;
      __syncwarp();
    }
  __syncthreads();
}
