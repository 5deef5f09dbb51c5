// RUN: %check_repair

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

#define SYNC() __syncthreads()

__global__ void every_spelling(float *data, unsigned n) {
  if (threadIdx.x < n) {
    cg::thread_block block = cg::this_thread_block();
    block.sync();
    data[threadIdx.x] = 1;
    cg::sync(block);
    asm volatile("bar.sync 0;" ::: "memory");
    SYNC();
  }
}

__global__ void in_a_lambda(float *data, unsigned n) {
  auto stage = [&] {
    if (threadIdx.x >= n) return;
    data[threadIdx.x] = 0;
    __syncthreads();
  };
  stage();
}

// Whole warps take this branch, so the shuffle waits for no thread outside it.
__global__ void __launch_bounds__(256) whole_warps(float *data) {
  if (threadIdx.x < 32) {
    data[threadIdx.x] = __shfl_down_sync(0xffffffff, data[threadIdx.x], 1);
    __syncthreads();
  }
}
void launch(float *data) { whole_warps<<<1, 256>>>(data); }
