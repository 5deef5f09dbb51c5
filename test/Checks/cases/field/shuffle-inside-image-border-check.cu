// RUN: expect %s
// Finds the brightest pixel of each 32-by-4 cell, first within each warp and then across them.
#define EVERY_LANE 0xFFFFFFFF

__global__ void brightest(const float *image, int width, int height, float *peaks) {
  __shared__ float per_warp[4];
  const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
  float peak = 0.f;
  if (x < width && y < height) {
    peak = image[y * width + x];
    for (int d = 16; d > 0; d /= 2)
      peak = fmaxf(peak, __shfl_down_sync(EVERY_LANE, peak, d)); // expect: divergent-warp-sync
  }
  if (threadIdx.x == 0) per_warp[threadIdx.y] = peak;
  __syncthreads();
  if (threadIdx.x == 0 && threadIdx.y == 0) {
    for (int w = 1; w < 4; ++w) peak = fmaxf(peak, per_warp[w]);
    peaks[blockIdx.y * gridDim.x + blockIdx.x] = peak;
  }
}

void run(const float *image, int w, int h, float *peaks) {
  brightest<<<dim3((w + 31) / 32, (h + 3) / 4), dim3(32, 4)>>>(image, w, h, peaks);
}
