// RUN: expect %s -- -arch=sm_90a
// In a never-instantiated template, two different pointers of the parameter struct are taken to be the same memory.
template <class Params> __global__ void segments(const __grid_constant__ Params p) {
  auto *ends = p.ends;
  auto *out = p.out;
  for (int w = ends[blockIdx.x]; w < ends[blockIdx.x + 1]; ++w) {
    __syncthreads();
    out[w * blockDim.x + threadIdx.x] = 0;
  }
}
