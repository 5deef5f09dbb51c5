// RUN: expect %s
// Each half-warp takes its first lane's flag and, when it is set, swaps pairs.
__global__ void swap_flagged(const int *flags, float *data) {
  __shared__ float tile[128];
  float v = data[threadIdx.x];
  int flagged = __shfl_sync(0xffffffffu, flags[threadIdx.x], 0, 16);
  if (flagged)
    v = __shfl_xor_sync(0xffffffffu, v, 1); // expect: divergent-warp-sync
  tile[threadIdx.x] = v;
  __syncthreads();
  data[threadIdx.x] = tile[127 - threadIdx.x];
}

void run(const int *flags, float *data) { swap_flagged<<<1, 128>>>(flags, data); }
