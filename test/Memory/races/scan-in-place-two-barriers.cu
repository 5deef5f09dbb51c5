// RUN: expect %s
// An in-place Hillis-Steele scan reads, waits, writes and waits.
__global__ void scan(const float *in, float *out) {
  __shared__ float s[256];
  int tid = threadIdx.x;
  s[tid] = in[blockIdx.x * 256 + tid];
  __syncthreads();
  for (int d = 1; d < 256; d <<= 1) {
    float left = tid >= d ? s[tid - d] : 0;
    __syncthreads();
    s[tid] += left;
    __syncthreads();
  }
  out[blockIdx.x * 256 + tid] = s[tid];
}

void run(void *a, void *, void *c) { scan<<<2, 256>>>((float *)a, (float *)c); }
