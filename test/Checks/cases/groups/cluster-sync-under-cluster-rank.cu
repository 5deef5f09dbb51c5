// RUN: expect %s
// Clusters past the last row leave, and the two blocks of the others swap halves.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void __cluster_dims__(2, 1, 1) swap_halves(float *data, unsigned rows) {
  __shared__ float tile[1024];
  cg::cluster_group cluster = cg::this_cluster();
  if (cg::this_grid().cluster_rank() >= rows) return;
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = data[i];
  cluster.sync();
  data[i] = cluster.map_shared_rank(&tile[0], cluster.block_rank() ^ 1)[threadIdx.x];
  cluster.sync();
}
