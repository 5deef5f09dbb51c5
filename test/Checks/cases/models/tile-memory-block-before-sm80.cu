// RUN: expect %s -- -arch=sm_75
// RUN: env SYNCLINT_CUDA_PATH=none expect %s -- -arch=sm_75
// Before sm_80, this_thread_block(scratch) holds a block barrier.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  __shared__ cg::block_tile_memory<128> scratch;
  if (threadIdx.x < 32)
    out[threadIdx.x] = cg::this_thread_block(scratch).thread_rank(); // expect: divergent-barrier
}
