// RUN: expect %s
// Each eight-thread tile whose row exists sums that row with shuffles.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void row_sums(const float *in, float *out, unsigned rows) {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  for (unsigned row = tile.meta_group_rank(); row < rows; row += tile.meta_group_size()) {
    float v = in[row * 8 + tile.thread_rank()];
    for (int d = 4; d > 0; d >>= 1) v += tile.shfl_down(v, d);
    if (tile.thread_rank() == 0) out[row] = v;
    tile.sync();
  }
}

void run(const float *in, float *out, unsigned rows) { row_sums<<<1, 128>>>(in, out, rows); }
