// RUN: expect %s
// A kernel template, as found in a header, drops threads past the end of the input.
template <typename T>
__global__ void adjacent_difference(const T *in, T *out, unsigned n) {
  __shared__ T tile[1024];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  if (i >= n) return;
  tile[t] = in[i];
  __syncthreads(); // expect: barrier-after-return
  out[i] = t ? tile[t] - tile[t - 1] : tile[t];
}
