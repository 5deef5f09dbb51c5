// RUN: expect %s
// Nine threads a pixel add 22 features each into shared memory; background pixels only wait.
constexpr int kSide = 10, kPasses = 9, kFeatures = 22;

__global__ void accumulate(cudaTextureObject_t image, float *out, int width) {
  __shared__ float sums[kSide * kSide][kFeatures];
  const int x = blockIdx.x * kSide + threadIdx.x, y = blockIdx.y * kSide + threadIdx.y;
  const int cell = threadIdx.y * kSide + threadIdx.x;
  for (int f = threadIdx.z; f < kFeatures; f += kPasses) sums[cell][f] = 0.f;
  __syncthreads();
  const unsigned short pixel = tex2D<unsigned short>(image, x, y);
  if (pixel != 0)
    for (int f = 0; f < kFeatures; ++f) atomicAdd(&sums[cell][f], float(pixel) * (threadIdx.z + f));
  __syncthreads();
  if (pixel != 0)
    for (int f = threadIdx.z; f < kFeatures; f += kPasses) out[(y * width + x) * kFeatures + f] = sums[cell][f];
}

void run(cudaTextureObject_t image, float *out, int width, int height) {
  accumulate<<<dim3(width / kSide, height / kSide), dim3(kSide, kSide, kPasses)>>>(image, out, width);
}
