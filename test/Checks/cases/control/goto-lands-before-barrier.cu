// RUN: expect %s
// Takes the square root of valid samples and stages zero for masked ones.
__global__ void root_and_reverse(const float *in, const int *valid, float *out) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  float v = 0.0f;
  if (!valid[t]) goto stage;
  v = sqrtf(fabsf(in[t]));
stage:
  tile[t] = v;
  __syncthreads();
  out[t] = tile[blockDim.x - 1 - t];
}
