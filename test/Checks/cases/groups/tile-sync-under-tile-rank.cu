// RUN: expect %s
// The leader of each tile stores a value and syncs the tile before the block syncs.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void tile_leaders(const float *in, float *out) {
  __shared__ float lead[16];
  cg::thread_block block = cg::this_thread_block();
  auto tile = cg::tiled_partition<8>(block);
  if (tile.thread_rank() == 0) {
    lead[tile.meta_group_rank()] = in[threadIdx.x];
    tile.sync(); // expect: divergent-warp-sync
  }
  block.sync();
  out[threadIdx.x] = lead[15 - tile.meta_group_rank()];
}

void run(const float *in, float *out) { tile_leaders<<<1, 128>>>(in, out); }
