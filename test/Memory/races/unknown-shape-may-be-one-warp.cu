// RUN: expect %s
// The block's size is not known, and the kernel is right for one warp.
__global__ void reverse(const float *in, float *out) {
  extern __shared__ float s[];
  s[threadIdx.x] = in[threadIdx.x];
  __syncwarp();
  out[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

int configured_threads = 32;

void run(void *a, void *, void *c) {
  int threads = configured_threads;
  reverse<<<1, threads, threads * sizeof(float)>>>((float *)a, (float *)c);
}
