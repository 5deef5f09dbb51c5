// RUN: expect %s
// The first block prepares a scale factor among its threads, then the whole grid syncs.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void normalise(float *data, float *scale) {
  __shared__ float tile[1024];
  cg::grid_group grid = cg::this_grid();
  cg::thread_block block = cg::this_thread_block();
  if (blockIdx.x == 0) {
    tile[threadIdx.x] = data[threadIdx.x];
    block.sync();
    if (threadIdx.x == 0) *scale = 1.0f / tile[blockDim.x - 1];
  }
  grid.sync();
  data[grid.thread_rank()] *= *scale;
}
