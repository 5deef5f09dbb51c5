// RUN: expect %s
// Spreads the smallest label around a ring until no thread sees a change.
__global__ void spread_labels(int *labels) {
  __shared__ int ring[1024];
  unsigned t = threadIdx.x;
  int mine = labels[t];
  bool changed;
  do {
    ring[t] = mine;
    __syncthreads();
    int other = ring[(t + 1) % blockDim.x];
    changed = other < mine;
    if (changed) mine = other;
  } while (__syncthreads_or(changed));
  labels[t] = mine;
}
