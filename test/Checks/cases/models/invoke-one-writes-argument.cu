// RUN: expect %s
// RUN: env SYNCLINT_CUDA_PATH=none expect %s
// invoke_one() hands its further arguments to the callable, which sets the flag in one thread.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  bool chosen = false;
  cg::invoke_one(cg::this_thread_block(), [](bool &flag) { flag = true; }, chosen);
  if (chosen)
    __syncthreads(); // expect: divergent-barrier
  out[threadIdx.x] = chosen;
}
