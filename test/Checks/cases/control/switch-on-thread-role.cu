// RUN: expect %s
// Gives each thread one of four roles, three of which read a staged neighbour.
__global__ void mix_channels(const float *in, float *out) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  float v = in[t];
  tile[t] = v;
  switch (t & 3) {
  case 1:
    v *= 2.0f;
    [[fallthrough]];
  case 2:
  case 3:
    __syncthreads(); // expect: divergent-barrier
    v += tile[t - 1];
    break;
  }
  out[t] = v;
}
