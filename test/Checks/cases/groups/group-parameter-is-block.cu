// RUN: expect %s
// The first warp calls a function on a generic group and hands it the whole block.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ float first_of(const cg::thread_group &group, float *slots, float v) {
  slots[group.thread_rank()] = v;
  group.sync();
  return slots[0];
}

__global__ void centre_head(float *data) {
  __shared__ float slots[128];
  cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x < 32)
    data[threadIdx.x] -= first_of(block, slots, data[threadIdx.x]); // expect: divergent-barrier
}

void run(float *data) { centre_head<<<1, 128>>>(data); }
