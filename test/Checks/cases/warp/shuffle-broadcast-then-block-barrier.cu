// RUN: expect %s
// Each warp takes its first lane's flag and, when it is set, reads across the block.
__global__ void mirror_flagged(const int *flags, float *data) {
  __shared__ float tile[128];
  tile[threadIdx.x] = data[threadIdx.x];
  int flagged = __shfl_sync(0xffffffffu, flags[threadIdx.x], 0);
  if (flagged) {
    __syncthreads(); // expect: divergent-barrier
    data[threadIdx.x] = tile[127 - threadIdx.x];
  }
}

void run(const int *flags, float *data) { mirror_flagged<<<1, 128>>>(flags, data); }
