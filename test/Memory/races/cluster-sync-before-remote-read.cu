// RUN: expect %s
// A cluster barrier orders a store before the neighbouring block's read.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
__global__ void __cluster_dims__(2, 1, 1) swap_blocks(const float *in, float *out) {
  __shared__ float s[128];
  cg::cluster_group cluster = cg::this_cluster();
  const float *remote = cluster.map_shared_rank(s, cluster.block_rank() ^ 1);
  int i = blockIdx.x * 128 + threadIdx.x;
  cluster.sync();
  s[threadIdx.x] = in[i];
  cluster.sync();
  out[i] = remote[threadIdx.x];
  cluster.sync();
}

void run(void *a, void *, void *c) { swap_blocks<<<2, 128>>>((float *)a, (float *)c); }
#endif
