// RUN: exits 1 synclint %s -- -gencode arch=compute_75,code=sm_75 \
// RUN:   -gencode arch=compute_90,code=sm_90 2>&1 \
// RUN:   | grep -v CHECK | FileCheck %s --implicit-check-not=warning: --implicit-check-not='only when'

__global__ void everywhere() {
  if (threadIdx.x < 7)
    __syncthreads(); // CHECK: :[[@LINE]]:5: warning:
}

__global__ void newer() {
#if __CUDA_ARCH__ >= 900
  if (threadIdx.x < 7)
#endif
    __syncthreads(); // CHECK: :[[@LINE]]:5: warning:
  // CHECK: note: only when compiled for sm_90{{$}}
}

// CHECK: synclint: 1 file, 2 kernels, 2 sync points checked, 2 findings
