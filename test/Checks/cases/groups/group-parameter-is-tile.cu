// RUN: expect %s
// The first warp calls a function on a generic group and hands it that warp's tile.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ float first_of(const cg::thread_group &group, float *slots, float v) {
  slots[group.thread_rank()] = v;
  group.sync();
  return slots[0];
}

__global__ void centre_head(float *data) {
  __shared__ float slots[128];
  cg::thread_group warp = cg::tiled_partition(cg::this_thread_block(), 32);
  if (threadIdx.x < 32)
    data[threadIdx.x] -= first_of(warp, slots, data[threadIdx.x]);
}

void run(float *data) { centre_head<<<1, 128>>>(data); }
