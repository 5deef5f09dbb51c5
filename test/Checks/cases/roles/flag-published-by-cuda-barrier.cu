// RUN: expect %s -- -arch=sm_90a
// A cuda::barrier of the whole block orders the flag, which is then uniform.
#include <cuda/barrier>
__global__ void k(int *data) {
  __shared__ int flag;
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0) init(&ready, blockDim.x);
  __syncthreads();
  if (threadIdx.x == 0) flag = data[0];
  ready.arrive_and_wait();
  if (flag) __syncthreads();
}

void run(int *data) { k<<<1, 128>>>(data); }
