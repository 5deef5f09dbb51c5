// RUN: expect %s
// A kernel template, as found in a header, drops blocks past the end of the input.
template <typename T>
__global__ void adjacent_difference(const T *in, T *out, unsigned n) {
  __shared__ T tile[1024];
  unsigned t = threadIdx.x, base = blockIdx.x * blockDim.x;
  if (base >= n) return;
  tile[t] = base + t < n ? in[base + t] : T();
  __syncthreads();
  if (base + t < n) out[base + t] = t ? tile[t] - tile[t - 1] : tile[t];
}
