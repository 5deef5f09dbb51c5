// RUN: expect %s
// __threadfence_block() makes nobody wait for the leader's value.
__global__ void rescale(const float *in, float *out) {
  __shared__ float scale;
  if (threadIdx.x == 0) scale = 1 / (1 + fabsf(in[blockIdx.x])); // conflicts
  __threadfence_block();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] * scale; // expect: data-race
}

void run(void *a, void *, void *c) { rescale<<<2, 128>>>((float *)a, (float *)c); }
