// RUN: expect %s
// Filters a tile by mode, where the masked mode falls through to the plain one.
__global__ void filter_tile(const float *in, float *out, int mode) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  float v = in[t];
  tile[t] = v;
  switch (mode) {
  case 1:
    if (v < 0.0f) break;
    [[fallthrough]];
  case 2:
    __syncthreads(); // expect: divergent-barrier
    v += tile[(t + 1) % blockDim.x];
    break;
  default:
    v = 0.0f;
  }
  out[t] = v;
}
