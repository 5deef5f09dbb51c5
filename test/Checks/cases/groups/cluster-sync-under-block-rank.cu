// RUN: expect %s
// The first block of each cluster loads a factor and syncs the cluster.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void __cluster_dims__(2, 1, 1) scale(float *data, float *factors) {
  cg::cluster_group cluster = cg::this_cluster();
  if (cluster.block_rank() == 0) {
    if (threadIdx.x == 0) factors[blockIdx.x / 2] = 1.0f / data[blockIdx.x * blockDim.x];
    cluster.sync(); // expect: divergent-barrier
  }
  data[blockIdx.x * blockDim.x + threadIdx.x] *= factors[blockIdx.x / 2];
}
