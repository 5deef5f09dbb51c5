// RUN: expect %s -- -arch=sm_90a
// In a never-instantiated kernel, `if constexpr` on a static member of a per-thread object is uniform by definition.
template <class Policy> __global__ void blend(float *p) {
  const Policy policy(p + threadIdx.x);
  if constexpr (policy.needs_exchange) {
    __syncthreads();
  }
  p[threadIdx.x] += 1;
}
