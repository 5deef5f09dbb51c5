// RUN: expect %s
// Lane 0 cannot overwrite a slot before its reader has passed the value to the shuffles.
__global__ void total(const float *in, float *out) {
  __shared__ float s[32];
  int tid = threadIdx.x;
  if (tid >= 32 && tid < 64) s[tid - 32] = in[tid];
  __syncthreads();
  if (tid < 32) {
    float v = s[tid];
    for (int d = 16; d > 0; d >>= 1) v += __shfl_down_sync(0xffffffff, v, d);
    if (tid == 0) s[31] = v;
  }
  __syncthreads();
  out[tid] = in[tid] / s[31];
}

void run(void *a, void *, void *c) { total<<<1, 128>>>((float *)a, (float *)c); }
