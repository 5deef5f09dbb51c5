// RUN: expect %s
// The same scan reads, waits, writes and waits.
__global__ void running_total(int *values) {
  for (unsigned reach = 1; reach < blockDim.x; reach *= 2) {
    const int before = threadIdx.x >= reach ? values[threadIdx.x - reach] : 0;
    __syncthreads();
    values[threadIdx.x] += before;
    __syncthreads();
  }
}

void run(int *values) { running_total<<<1, 896>>>(values); }
