// RUN: expect %s
// In-range lanes subtract the first in-range sample of their warp.
__global__ void subtract_lead(float *data, unsigned n) {
  __shared__ float tile[128];
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned mask = __ballot_sync(0xffffffffu, i < n);
  float v = 0.0f;
  if (i < n)
    v = data[i] - __shfl_sync(mask, data[i], __ffs(mask) - 1);
  tile[threadIdx.x] = v;
  __syncthreads();
  if (i < n) data[i] = v + tile[threadIdx.x / 2];
}

void run(float *data, unsigned n) { subtract_lead<<<(n + 127) / 128, 128>>>(data, n); }
