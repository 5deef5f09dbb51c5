// RUN: expect %s
// Exchanges with a neighbour while the cost from two steps earlier is positive.
__global__ void delayed_exchange(const int *cost, int *out, int steps) {
  __shared__ int tile[1024];
  unsigned t = threadIdx.x;
  int older = 1, newer = 1, acc = 0;
  for (int s = 0; s < steps; ++s) {
    if (older > 0) {
      tile[t] = acc;
      __syncthreads(); // expect: divergent-barrier
      acc += tile[(t + 1) % blockDim.x] + 1;
      __syncthreads();
    }
    older = newer;
    newer = cost[s * blockDim.x + t];
  }
  out[t] = acc;
}
