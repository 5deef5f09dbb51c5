// RUN: expect %s
// Counts how many barrier rounds fit into a budget of clock cycles.
__global__ void count_rounds(unsigned *rounds, long long budget) {
  long long start = clock64();
  unsigned done = 0;
  while (clock64() - start < budget) {
    ++done;
    __syncthreads(); // expect: divergent-barrier
  }
  rounds[threadIdx.x] = done;
}
