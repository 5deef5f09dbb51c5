// RUN: expect %s
// The barrier is skipped only when the neighbour's element is not read.
__global__ void smooth(const float *in, float *out, bool blend) {
  __shared__ float s[128];
  int tid = threadIdx.x;
  float x = in[tid];
  s[tid] = x;
  if (blend) __syncthreads();
  x *= x;
  if (blend) x += s[(tid + 1) % 128];
  out[tid] = x;
}

bool blend_option = false;

void run(void *a, void *, void *c) {
  smooth<<<1, 128>>>((float *)a, (float *)c, blend_option);
  smooth<<<1, 128>>>((float *)a, (float *)c, !blend_option);
}
