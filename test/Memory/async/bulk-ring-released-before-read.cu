// RUN: expect %s
// The consumers release a stage before they have read it.
#include <cuda/ptx>
namespace ptx = cuda::ptx;

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
constexpr int STAGES = 2;

__global__ void accumulate(const float *in, float *out, int tiles) {
  __shared__ __align__(16) float ring[STAGES][32];
  __shared__ uint64_t full[STAGES], empty[STAGES];
  int tid = threadIdx.x;
  if (tid == 0) {
    for (int s = 0; s < STAGES; ++s) {
      ptx::mbarrier_init(&full[s], 1);
      ptx::mbarrier_init(&empty[s], 32);
    }
    ptx::fence_proxy_async();
  }
  __syncthreads();
  if (tid == 32) {
    for (int k = 0; k < tiles; ++k) {
      int s = k % STAGES;
      // On a new mbarrier, a wait for parity 1 passes at once.
      while (!ptx::mbarrier_try_wait_parity(&empty[s], (k / STAGES & 1) ^ 1)) {}
      ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &full[s], sizeof(ring[s]));
      ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, ring[s], in + k * 32, sizeof(ring[s]), &full[s]); // conflicts
    }
  } else if (tid < 32) {
    float acc = 0;
    for (int k = 0; k < tiles; ++k) {
      int s = k % STAGES;
      while (!ptx::mbarrier_try_wait_parity(&full[s], k / STAGES & 1)) {}
      (void)ptx::mbarrier_arrive(&empty[s]);
      acc += ring[s][31 - tid]; // expect: data-race
    }
    out[tid] = acc;
  }
}

void run(void *a, void *, void *c) { accumulate<<<1, 64>>>((float *)a, (float *)c, 6); }
#endif
