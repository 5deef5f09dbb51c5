// RUN: expect %s
// Smooths valid samples and sends masked ones straight to the store.
__global__ void smooth_valid(const float *in, const int *valid, float *out) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  float v = in[t];
  tile[t] = v;
  if (!valid[t]) goto store;
  __syncthreads(); // expect: divergent-barrier
  v = 0.5f * (v + tile[(t + 1) % blockDim.x]);
store:
  out[t] = v;
}
