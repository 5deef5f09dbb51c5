// RUN: expect %s
// A tile of 16 syncs, but its threads read the other tile of the warp.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void exchange(const float *in, float *out) {
  __shared__ float s[128];
  cg::thread_block block = cg::this_thread_block();
  auto tile = cg::tiled_partition<16>(block);
  unsigned rank = block.thread_rank();
  s[rank] = in[rank]; // conflicts
  tile.sync();
  out[rank] = s[rank ^ 16]; // expect: missing-syncwarp
}

void run(void *a, void *, void *c) { exchange<<<1, 128>>>((float *)a, (float *)c); }
