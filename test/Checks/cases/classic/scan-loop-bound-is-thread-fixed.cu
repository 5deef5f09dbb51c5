// RUN: expect %s
// A Hillis-Steele scan in which every thread takes every step.
__global__ void prefix_sum(int *values) {
  for (unsigned reach = 1; reach < blockDim.x; reach *= 2) {
    const int left = threadIdx.x >= reach ? values[threadIdx.x - reach] : 0;
    __syncthreads();
    values[threadIdx.x] += left;
    __syncthreads();
  }
}

void run(int *values) { prefix_sum<<<1, 896>>>(values); }
