// RUN: expect %s --checks=cuda-warp-divergence

#define TWO_KINDS_OF_WORK(condition)                                           \
  float &pixel = pixels[blockIdx.x * blockDim.x + threadIdx.x];                \
  if (condition)                                                               \
    pixel = sinf(pixel) * cosf(pixel) + 1;                                     \
  else                                                                         \
    pixel = expf(pixel) + logf(pixel) * 2;

__global__ void oddAndEven(float *pixels) {
  TWO_KINDS_OF_WORK(threadIdx.x & 1) // expect: warp-divergence
}
__global__ void byGlobalIndex(float *pixels) {
  TWO_KINDS_OF_WORK((blockIdx.x * blockDim.x + threadIdx.x) % 2 == 0) // expect: warp-divergence
}
__global__ void halfWarps(float *pixels) {
  TWO_KINDS_OF_WORK(threadIdx.x % 32 < 16) // expect: warp-divergence
}

__global__ void wholeWarps(float *pixels) { TWO_KINDS_OF_WORK(threadIdx.x & 32) }
__global__ void boundsCheck(float *pixels, unsigned n) { TWO_KINDS_OF_WORK(threadIdx.x < n) }
__global__ void leader(float *pixels) { TWO_KINDS_OF_WORK(threadIdx.x % 32 == 0) }
__global__ void byData(float *pixels) { TWO_KINDS_OF_WORK(pixel > 0) }

__global__ void littleWork(float *pixels) {
  if (threadIdx.x & 1)
    pixels[threadIdx.x] = 1;
  else
    pixels[threadIdx.x] = 2;
}
