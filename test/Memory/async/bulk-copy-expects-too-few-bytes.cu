// RUN: expect %s
// expect_tx is given a count of elements, and not of bytes.
#include <cuda/ptx>
namespace ptx = cuda::ptx;

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
__global__ void accumulate(const float *in, float *out, int tiles) {
  __shared__ __align__(16) float tile[128];
  __shared__ uint64_t full;
  int tid = threadIdx.x;
  if (tid == 0) {
    ptx::mbarrier_init(&full, 1);
    ptx::fence_proxy_async();
  }
  __syncthreads();
  float acc = 0;
  for (int k = 0; k < tiles; ++k) {
    if (tid == 0) {
      const uint32_t bytes = 128;
      ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &full, bytes); // expect: mbarrier-mismatch
      ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, tile, in + k * 128, sizeof(tile), &full);
    }
    while (!ptx::mbarrier_try_wait_parity(&full, k & 1)) {}
    acc += tile[127 - tid];
    __syncthreads();
  }
  out[tid] = acc;
}

void run(void *a, void *, void *c) { accumulate<<<1, 128>>>((float *)a, (float *)c, 4); }
#endif
