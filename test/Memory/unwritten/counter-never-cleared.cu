// RUN: expect %s
// The count starts from whatever an earlier block left there.
__global__ void count_positive(const float *in, int *counts) {
  __shared__ int count;
  if (in[blockIdx.x * blockDim.x + threadIdx.x] > 0)
    atomicAdd(&count, 1); // expect: uninitialized-shared-read
  __syncthreads();
  if (threadIdx.x == 0) counts[blockIdx.x] = count;
}

void run(const float *in, int *counts) { count_positive<<<4, 256>>>(in, counts); }
