// RUN: expect %s
// The rows of a 2-D block all store the same bias, loaded from the same address.
__global__ void add_mirrored(const float *in, const float *bias, float *out) {
  __shared__ float line[32];
  int i = threadIdx.y * 32 + threadIdx.x;
  line[threadIdx.x] = bias[threadIdx.x];
  __syncthreads();
  out[i] = in[i] + line[31 - threadIdx.x];
}

void run(void *a, void *, void *c) {
  add_mirrored<<<1, dim3(32, 4)>>>((float *)a, (float *)a + 128, (float *)c);
}
