// RUN: expect %s
// RUN: env SYNCLINT_CUDA_PATH=none expect %s
// make_pipeline() with no group makes a pipeline of one thread, and waits for nobody.
#include <cuda/pipeline>
__global__ void k(const int *in, int *out, int n) {
  __shared__ int staged[256];
  if (threadIdx.x < n) {
    auto pipe = cuda::make_pipeline();
    pipe.producer_acquire();
    cuda::memcpy_async(&staged[threadIdx.x], &in[threadIdx.x], sizeof(int), pipe);
    pipe.producer_commit();
    pipe.consumer_wait();
    pipe.consumer_release();
  }
  __syncthreads();
  out[threadIdx.x] = staged[0];
}
