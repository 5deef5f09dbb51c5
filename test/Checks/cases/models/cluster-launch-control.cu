// REQUIRES: cuda-toolkit
// RUN: expect %s -- -arch=sm_100a
// Every thread decodes the same shared response, so all leave the loop together.
#include <cuda/ptx>
namespace ptx = cuda::ptx;
__global__ void k(int *out) {
#if __CUDA_ARCH__ >= 1000
  __shared__ uint4 response;
  __shared__ uint64_t done;
  if (threadIdx.x == 0)
    ptx::mbarrier_init(&done, 1);
  for (int block = blockIdx.x, phase = 0;; phase ^= 1) {
    __syncthreads();
    if (threadIdx.x == 0) {
      ptx::clusterlaunchcontrol_try_cancel(&response, &done);
      ptx::mbarrier_arrive_expect_tx(ptx::sem_relaxed, ptx::scope_cta, ptx::space_shared, &done, sizeof(uint4));
    }
    out[block * blockDim.x + threadIdx.x] = 1;
    while (!ptx::mbarrier_try_wait_parity(&done, phase)) {
    }
    if (!ptx::clusterlaunchcontrol_query_cancel_is_canceled(response))
      break;
    block = ptx::clusterlaunchcontrol_query_cancel_get_first_ctaid_x<int>(response);
  }
#endif
}
