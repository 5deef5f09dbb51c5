// RUN: expect %s -- -arch=sm_90a
// The warp's index is broadcast with a shuffle; the role split is on a warpgroup boundary.
__global__ void __launch_bounds__(256, 1) two_roles(float *p) {
  const int warp = __shfl_sync(0xffffffff, threadIdx.x / 32, 0);
  if (warp < 4) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
#endif
  } else {
    p[threadIdx.x] = 0;
  }
}

void run(float *p) { two_roles<<<1, 256>>>(p); }
