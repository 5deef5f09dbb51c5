// RUN: expect %s
// The first block writes a scale factor and syncs the grid before all blocks use it.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void normalise(float *data, float *scale) {
  cg::grid_group grid = cg::this_grid();
  if (blockIdx.x == 0) {
    if (threadIdx.x == 0) *scale = 1.0f / data[0];
    grid.sync(); // expect: divergent-barrier
  }
  data[grid.thread_rank()] *= *scale;
}
