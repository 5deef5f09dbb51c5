// RUN: expect %s
// Clamps large samples and blends with a neighbour when a clamp happened.
__global__ void clamp_and_blend(float *data, float limit) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  float v = data[t];
  bool clamped = false;
  if (v > limit) {
    v = limit;
    clamped = true;
  }
  tile[t] = v;
  if (clamped) {
    __syncthreads(); // expect: divergent-barrier
    v = 0.5f * (v + tile[(t + 1) % blockDim.x]);
  }
  data[t] = v;
}
