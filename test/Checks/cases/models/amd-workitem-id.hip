// RUN: expect %s
// The workitem builtin is threadIdx.x, so a test of its wavefront index splits no wavefront.
#include <hip/hip_runtime.h>
__global__ __launch_bounds__(256) void k(int *d) {
  if (__builtin_amdgcn_workitem_id_x() / 64 == 0)
    d[0] = __shfl_sync(~0ull, d[threadIdx.x], 0);
}
