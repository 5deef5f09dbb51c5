// RUN: expect %s
// A Hillis-Steele scan in which each thread stops once it has no left neighbour at that distance.
__global__ void prefix_sum(int *values) {
  for (unsigned reach = 1; reach <= threadIdx.x; reach *= 2) {
    const int left = values[threadIdx.x - reach];
    __syncthreads(); // expect: divergent-barrier
    values[threadIdx.x] += left;
    __syncthreads();
  }
}

void run(int *values) { prefix_sum<<<1, 896>>>(values); }
