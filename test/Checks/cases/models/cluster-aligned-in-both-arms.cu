// RUN: expect %s
// The aligned cluster barrier needs a warp's lanes at the same instruction; two arms do not pair.
__global__ void __cluster_dims__(2, 1, 1) k(int *out) {
  if (threadIdx.x % 2) {
    out[threadIdx.x] = 1;
    asm volatile("barrier.cluster.arrive.aligned;"); // expect: divergent-barrier
    asm volatile("barrier.cluster.wait.aligned;");
  } else {
    asm volatile("barrier.cluster.arrive.aligned;");
    asm volatile("barrier.cluster.wait.aligned;");
    out[threadIdx.x] = 2;
  }
}
