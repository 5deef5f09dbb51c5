// RUN: expect %s -- -arch=sm_90a
// A never-instantiated template picks one whole warp by a range that static_assert aligns to warps.
template <unsigned First> __global__ void pick(int *p) {
  static_assert(First == 128 || First == 256, "supported sizes");
  const bool copier = First <= threadIdx.x && threadIdx.x < First + 32;
  if (copier)
    p[threadIdx.x] = __shfl_sync(0xffffffff, p[threadIdx.x], 0);
}
