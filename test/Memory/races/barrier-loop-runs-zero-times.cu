// RUN: expect %s
// The only barrier is in a loop over full tiles, and this launch has none.
__global__ void weighted(const float *in, float *out, int n) {
  __shared__ float weight[128], tile[128];
  int tid = threadIdx.x;
  weight[tid] = in[tid]; // conflicts
  float acc = 1;
  for (int t = 0; t < n / 128; ++t) {
    tile[tid] = in[128 + t * 128 + tid];
    __syncthreads();
    acc += tile[127 - tid];
    __syncthreads();
  }
  out[tid] = acc * weight[127 - tid]; // expect: data-race
}

void run(void *a, void *, void *c) { weighted<<<1, 128>>>((float *)a, (float *)c, 100); }
