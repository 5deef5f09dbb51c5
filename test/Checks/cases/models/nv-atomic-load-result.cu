// RUN: expect %s
// __nv_atomic_load() gives its result through its second pointer.
__global__ void k(int *flags, int *out) {
  int seen = 0;
  __nv_atomic_load(&flags[threadIdx.x], &seen, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  if (seen)
    __syncthreads(); // expect: divergent-barrier
  out[threadIdx.x] = seen;
}
