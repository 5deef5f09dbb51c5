// RUN: expect %s
// Advances particles step by step and retires those that pass the wall.
__global__ void advance(float *position, const float *wind, float wall, int steps) {
  __shared__ float gust[2];
  float x = position[threadIdx.x];
  for (int s = 0; s < steps; ++s) {
    if (threadIdx.x == 0) gust[s & 1] = wind[s];
    __syncthreads(); // expect: barrier-after-return
    x += gust[s & 1];
    position[threadIdx.x] = x;
    if (x > wall) return;
  }
}
