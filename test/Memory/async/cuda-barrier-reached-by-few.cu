// RUN: expect %s
// The barrier counts the whole block, and 16 threads come.
#include <cuda/barrier>
__global__ void k(int *data) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0) init(&ready, blockDim.x);
  __syncthreads();
  if (threadIdx.x < 16) ready.arrive_and_wait(); // expect: mbarrier-mismatch
  data[threadIdx.x] = 1;
}

void run(int *data) { k<<<1, 128>>>(data); }
