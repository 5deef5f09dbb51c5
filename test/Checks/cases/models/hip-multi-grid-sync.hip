// RUN: expect %s
// A multi-grid group's sync is a barrier.
#include <hip/hip_runtime.h>
#include <hip/hip_cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  cg::multi_grid_group all = cg::this_multi_grid();
  if (threadIdx.x == 0)
    all.sync(); // expect: divergent-barrier
}
