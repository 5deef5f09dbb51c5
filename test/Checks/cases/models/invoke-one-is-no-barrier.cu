// RUN: expect %s
// RUN: env SYNCLINT_CUDA_PATH=none expect %s
// invoke_one() on a block does not wait, so the others may read the flag before or after the write.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(const int *in, int *out) {
  __shared__ int ready;
  cg::thread_block block = cg::this_thread_block();
  cg::invoke_one(block, [&] { ready = in[blockIdx.x]; });
  if (ready)
    __syncthreads(); // expect: divergent-barrier
  out[threadIdx.x] = 1;
}
