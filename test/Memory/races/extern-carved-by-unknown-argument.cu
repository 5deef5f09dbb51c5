// RUN: expect %s
// The arrays overlap only if the caller passes a pitch below the block's width.
__global__ void reverse_both(const float *in, float *out, int pitch) {
  extern __shared__ float pool[];
  float *re = pool, *im = pool + pitch;
  int tid = threadIdx.x;
  re[tid] = in[2 * tid];
  im[tid] = in[2 * tid + 1];
  __syncthreads();
  out[tid] = re[blockDim.x - 1 - tid] * im[blockDim.x - 1 - tid];
}

int configured_pitch = 160;

void run(void *a, void *, void *c) {
  int pitch = configured_pitch;
  reverse_both<<<1, 128, 2 * pitch * sizeof(float)>>>((float *)a, (float *)c, pitch);
}
