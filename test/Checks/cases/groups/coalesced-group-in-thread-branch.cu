// RUN: expect %s
// Threads with a positive sample form a group and reserve output slots together.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void compact(const float *in, float *out, unsigned *count) {
  float v = in[blockIdx.x * blockDim.x + threadIdx.x];
  if (v > 0.0f) {
    cg::coalesced_group active = cg::coalesced_threads();
    unsigned base = 0;
    if (active.thread_rank() == 0) base = atomicAdd(count, (unsigned)active.size());
    out[active.shfl(base, 0) + active.thread_rank()] = v;
    active.sync();
  }
}
