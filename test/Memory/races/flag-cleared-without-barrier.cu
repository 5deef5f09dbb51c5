// RUN: expect %s
// The leader's clearing of a flag can land after another thread has raised it.
__global__ void any_negative(const float *in, int *out) {
  __shared__ int found;
  if (threadIdx.x == 0) found = 0; // conflicts
  if (in[blockIdx.x * blockDim.x + threadIdx.x] < 0) found = 1; // expect: data-race
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = found;
}

void run(void *a, void *, void *c) { any_negative<<<2, 128>>>((float *)a, (int *)c); }
