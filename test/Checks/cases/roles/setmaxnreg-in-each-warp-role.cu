// RUN: expect %s -- -arch=sm_90a
// The four warps of one warpgroup each give up the same number of registers at the top of their own role.
__device__ void shrink() {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
#endif
}

__global__ void __launch_bounds__(256, 1) roles(float *p) {
  const int warp = threadIdx.x / 32;
  if (warp < 4) {
    p[threadIdx.x] = 1;
  } else if (warp == 4) {
    shrink();
    p[threadIdx.x] = 2;
  } else if (warp == 5) {
    shrink();
    p[threadIdx.x] = 3;
  } else {
    shrink();
  }
}

void run(float *p) { roles<<<1, 256>>>(p); }
