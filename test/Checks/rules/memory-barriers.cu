// A wait at a barrier in memory parts a write from a later read.
//
// RUN: env SYNCLINT_CUDA_PATH=none expect %s -- -arch=sm_90
#include <cuda/barrier>
#include <cuda/ptx>

__global__ void published(const int *in) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  __shared__ int flag;
  if (threadIdx.x == 0) init(&ready, blockDim.x);
  __syncthreads();
  if (threadIdx.x == 0) flag = *in;
  ready.arrive_and_wait();
  if (flag) __syncthreads();
}

__global__ void polled(const int *in) {
  __shared__ uint64_t ready;
  __shared__ int flag;
  if (threadIdx.x == 0) cuda::ptx::mbarrier_init(&ready, blockDim.x);
  __syncthreads();
  if (threadIdx.x == 0) flag = *in;
  const uint64_t token = cuda::ptx::mbarrier_arrive(&ready);
  while (!cuda::ptx::mbarrier_try_wait(&ready, token)) {}
  if (flag) __syncthreads();
}

__global__ void only_announced(const int *in) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  __shared__ int flag;
  if (threadIdx.x == 0) init(&ready, blockDim.x);
  __syncthreads();
  if (threadIdx.x == 0) flag = *in;
  (void)ready.arrive();
  if (flag) __syncthreads(); // expect: divergent-barrier
}

__global__ void decided_by_test() {
  __shared__ uint64_t ready;
  if (threadIdx.x == 0) cuda::ptx::mbarrier_init(&ready, 1);
  __syncthreads();
  if (cuda::ptx::mbarrier_test_wait_parity(&ready, 0)) __syncthreads(); // expect: divergent-barrier
}
