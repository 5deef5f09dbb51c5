// RUN: expect %s
// RUN: env SYNCLINT_CUDA_PATH=none expect %s
// A tile of a coalesced group holds only active lanes, so its sync is complete.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(int *data) {
  if (data[threadIdx.x] > 0) {
    cg::coalesced_group active = cg::coalesced_threads();
    cg::coalesced_group four = cg::tiled_partition(active, 4);
    data[threadIdx.x] = four.shfl(data[threadIdx.x], 0);
    four.sync();
  }
  __syncthreads();
}
