// RUN: expect %s
// Each atomicAdd hands out a slot of its own.
__global__ void keep_positive(const float *in, float *out, int *kept) {
  __shared__ float queue[256];
  __shared__ int length;
  int tid = threadIdx.x;
  if (tid == 0) length = 0;
  __syncthreads();
  float x = in[tid];
  if (x > 0) {
    int slot = atomicAdd(&length, 1);
    queue[slot] = x;
  }
  __syncthreads();
  int count = length;
  if (tid < count) out[tid] = queue[tid];
  if (tid == 0) *kept = count;
}

void run(void *a, void *, void *c) { keep_positive<<<1, 256>>>((float *)a, (float *)c, (int *)c + 256); }
