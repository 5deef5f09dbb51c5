// RUN: expect %s
// A loader rebases its own copy of the count while the kernel loops on the original.
__device__ float load_or_zero(const float *in, int count) {
  count -= (int)threadIdx.x;
  return count > 0 ? in[threadIdx.x] : 0.0f;
}

__global__ void mirrored_sum(const float *in, float *out, int count) {
  __shared__ float tile[1024];
  float acc = 0.0f;
  for (; count > 0; count -= (int)blockDim.x, in += blockDim.x) {
    tile[threadIdx.x] = load_or_zero(in, count);
    __syncthreads();
    acc += tile[blockDim.x - 1 - threadIdx.x];
    __syncthreads();
  }
  out[threadIdx.x] = acc;
}
