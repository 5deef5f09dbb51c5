// RUN: expect %s
// The keys are distinct, so just one thread stores its position.
__global__ void find(const int *keys, int wanted, int *out) {
  __shared__ int position;
  if (threadIdx.x == 0) position = -1;
  __syncthreads();
  if (keys[threadIdx.x] == wanted) position = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = position;
}

void run(void *, void *b, void *c) { find<<<1, 256>>>((int *)b, 77, (int *)c); }
