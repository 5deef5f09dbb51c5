// RUN: expect %s
// The first warp sums the head of the tile and syncs the block from inside its branch.
__global__ void divide_by_head(float *data) {
  __shared__ float total;
  float v = data[threadIdx.x];
  if (threadIdx.x / warpSize == 0) {
    float s = v;
    for (int d = 16; d > 0; d >>= 1) s += __shfl_down_sync(0xffffffffu, s, d);
    if (threadIdx.x == 0) total = s;
    __syncthreads(); // expect: divergent-barrier
    data[threadIdx.x] = v / total;
  }
}

void run(float *data) { divide_by_head<<<1, 256>>>(data); }
