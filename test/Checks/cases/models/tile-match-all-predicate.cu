// RUN: expect %s
// RUN: env SYNCLINT_CUDA_PATH=none expect %s
// match_all() writes its reference parameter, which then differs between warps.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(const int *keys, int *out) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  int same = 0;
  warp.match_all(keys[threadIdx.x], same);
  if (same)
    __syncthreads(); // expect: divergent-barrier
  out[threadIdx.x] = same;
}
