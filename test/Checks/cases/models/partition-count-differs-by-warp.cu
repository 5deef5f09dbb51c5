// RUN: expect %s
// RUN: env SYNCLINT_CUDA_PATH=none expect %s
// The number of labelled partitions is each warp's own count of distinct labels.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(const int *keys, int *out) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  cg::coalesced_group peers = cg::labeled_partition(warp, keys[threadIdx.x]);
  for (unsigned turn = 0; turn < peers.meta_group_size(); ++turn) {
    if (turn == peers.meta_group_rank())
      out[threadIdx.x] = turn;
    __syncthreads(); // expect: divergent-barrier
  }
}
