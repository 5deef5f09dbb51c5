// RUN: expect %s
// Runs one round for each level between a thread's heap node and the root.
__device__ int depth_of(unsigned node) {
  if (node == 0) return 0;
  return 1 + depth_of((node - 1) / 2);
}

__global__ void push_down(float *heap) {
  unsigned node = threadIdx.x;
  int levels = depth_of(node);
  for (int level = 1; level <= levels; ++level) {
    if (level == levels) heap[node] += heap[(node - 1) / 2];
    __syncthreads(); // expect: divergent-barrier
  }
}
