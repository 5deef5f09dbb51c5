// RUN: expect %s
// In-range threads write shared memory inside a scope guard that syncs on exit.
struct WriteScope {
  __device__ ~WriteScope() { __syncthreads(); }
};

__global__ void subtract_first(float *data, unsigned n) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  if (t < n) { WriteScope scope; tile[t] = data[t]; } // expect: divergent-barrier
  if (t < n) data[t] -= tile[0];
}
