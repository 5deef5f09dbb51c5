// RUN: expect %s
// A parser sets an error code for negative input, and threads with an error leave.
__device__ float parse(float raw, int *error) {
  if (raw < 0.0f) *error = 1;
  return sqrtf(fabsf(raw));
}

__global__ void decode(const float *in, float *out) {
  __shared__ float tile[1024];
  int error = 0;
  tile[threadIdx.x] = parse(in[threadIdx.x], &error);
  if (error) return;
  __syncthreads(); // expect: barrier-after-return
  out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}
