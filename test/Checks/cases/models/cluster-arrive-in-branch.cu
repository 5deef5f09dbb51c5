// RUN: expect %s
// RUN: env SYNCLINT_CUDA_PATH=none expect %s
// Only one thread of each block arrives at the cluster's barrier, and all wait.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void __cluster_dims__(2, 1, 1) k(int *out) {
  cg::cluster_group cluster = cg::this_cluster();
  if (threadIdx.x == 0)
    cluster.barrier_arrive(); // expect: divergent-barrier
  out[threadIdx.x] = 1;
  cluster.barrier_wait();
}
