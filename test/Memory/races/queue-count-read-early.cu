// RUN: expect %s
// The queue's length is read before all threads have added to it.
__global__ void keep_positive(const float *in, float *out, int *kept) {
  __shared__ float queue[256];
  __shared__ int length;
  int tid = threadIdx.x;
  if (tid == 0) length = 0;
  __syncthreads();
  float x = in[tid];
  if (x > 0) {
    int slot = atomicAdd(&length, 1); // conflicts
    queue[slot] = x;
  }
  int count = length; // expect: data-race
  __syncthreads();
  if (tid < count) out[tid] = queue[tid];
  if (tid == 0) *kept = count;
}

void run(void *a, void *, void *c) { keep_positive<<<1, 256>>>((float *)a, (float *)c, (int *)c + 256); }
