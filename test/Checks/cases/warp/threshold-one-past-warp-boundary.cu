// RUN: expect %s
// Threads up to 32 sum the head of the tile and the block divides by that sum.
__global__ void divide_by_head(float *data) {
  __shared__ float total;
  float v = data[threadIdx.x];
  if (threadIdx.x <= 32) {
    float s = v;
    for (int d = 16; d > 0; d >>= 1) s += __shfl_down_sync(0xffffffffu, s, d); // expect: divergent-warp-sync
    if (threadIdx.x == 0) total = s;
  }
  __syncthreads();
  data[threadIdx.x] = v / total;
}

void run(float *data) { divide_by_head<<<1, 256>>>(data); }
