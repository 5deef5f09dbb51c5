// RUN: expect %s
// In-range threads vote on whether the block holds a negative sample.
__global__ void clamp_if_negative(const float *in, float *out, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  bool inside = i < n;
  float v = inside ? in[i] : 0.0f;
  int negative = inside ? __syncthreads_or(v < 0.0f) : 0; // expect: divergent-barrier
  if (negative)
    v = fmaxf(v, 0.0f);
  if (inside)
    out[i] = v;
}
