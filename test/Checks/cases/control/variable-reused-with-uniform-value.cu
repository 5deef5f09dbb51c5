// RUN: expect %s
// One index variable first strides over the input and then counts reduction rounds.
__global__ void strided_sum(const float *in, float *out, unsigned n) {
  __shared__ float part[1024];
  unsigned i;
  float acc = 0.0f;
  for (i = threadIdx.x; i < n; i += blockDim.x)
    acc += in[i];
  part[threadIdx.x] = acc;
  for (i = blockDim.x / 2; i > 0; i >>= 1) {
    __syncthreads();
    if (threadIdx.x < i) part[threadIdx.x] += part[threadIdx.x + i];
  }
  if (threadIdx.x == 0) *out = part[0];
}
