// RUN: exits 1 synclint %s | FileCheck %s
// The barrier diverges only because of the race, so the race is not left out.
__global__ void worker(int *taken, float *data, int count) {
  __shared__ int next;
  if (threadIdx.x == 0) next = atomicAdd(taken, 1);
  __syncthreads();
  while (next < count) {
    data[next * blockDim.x + threadIdx.x] += 1;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}'next'{{.*}} [cuda-data-race]
    if (threadIdx.x == 0) next = atomicAdd(taken, 1);
    __syncthreads();
  }
}
