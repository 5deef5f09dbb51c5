// REQUIRES: cuda-toolkit
// RUN: expect %s
// tensormap.cp_fenceproxy is .sync.aligned, so the whole warp must execute it.
#include <cuda/ptx>
__global__ void k(void *map) {
  __shared__ alignas(128) char staged[128];
  if (threadIdx.x == 0)
    cuda::ptx::tensormap_cp_fenceproxy(cuda::ptx::sem_release, cuda::ptx::scope_gpu, map, staged, cuda::ptx::n32_t<128>()); // expect: divergent-warp-sync
  __syncthreads();
}
