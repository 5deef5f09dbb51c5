// RUN: expect %s
// Atomics on bins chosen by the data, between two barriers.
__global__ void histogram(const unsigned *data, unsigned *total, int n) {
  __shared__ unsigned bins[64];
  for (int i = threadIdx.x; i < 64; i += blockDim.x) bins[i] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[data[i] % 64], 1);
  __syncthreads();
  for (int i = threadIdx.x; i < 64; i += blockDim.x) atomicAdd(&total[i], bins[i]);
}

void run(void *, void *b, void *c) { histogram<<<2, 256>>>((unsigned *)b, (unsigned *)c, 1024); }
