// RUN: expect %s
// The block that draws the last ticket, announced through shared memory, sums the partials.
__device__ unsigned finished = 0;

__global__ void finish_sum(const float *in, volatile float *partial, float *total) {
  __shared__ float part[64];
  __shared__ bool last;
  unsigned t = threadIdx.x;
  if (t == 0) {
    partial[blockIdx.x] = in[blockIdx.x];
    __threadfence();
    last = atomicAdd(&finished, 1u) == gridDim.x - 1;
  }
  __syncthreads();
  if (last) {
    part[t] = t < gridDim.x ? partial[t] : 0.0f;
    for (unsigned s = 32; s > 0; s >>= 1) {
      __syncthreads();
      if (t < s) part[t] += part[t + s];
    }
    if (t == 0) { *total = part[0]; finished = 0; }
  }
}

void run(const float *in, float *partial, float *total) { finish_sum<<<16, 64>>>(in, partial, total); }
