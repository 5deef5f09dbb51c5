// RUN: expect %s
// The first tile loads a table and syncs the block before everyone reads it.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void apply_table(const float *table, float *data) {
  __shared__ float local[32];
  cg::thread_block block = cg::this_thread_block();
  auto tile = cg::tiled_partition<32>(block);
  if (tile.meta_group_rank() == 0) {
    local[tile.thread_rank()] = table[tile.thread_rank()];
    block.sync(); // expect: divergent-barrier
  }
  data[threadIdx.x] *= local[tile.thread_rank()];
}

void run(const float *table, float *data) { apply_table<<<1, 128>>>(table, data); }
