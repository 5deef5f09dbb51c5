// RUN: expect %s
// Multiplies two matrices tile by tile, with the block barrier written in PTX.
constexpr int kTile = 16;

__global__ void multiply(const float *a, const float *b, float *c, int h, int w, int depth) {
  __shared__ float left[kTile][kTile], right[kTile][kTile];
  const int tx = threadIdx.x, ty = threadIdx.y;
  const int y = blockIdx.y * kTile + ty, x = blockIdx.x * kTile + tx;
  float acc = 0.f;
  for (int k0 = 0; k0 < depth; k0 += kTile) {
    left[ty][tx] = y < h && k0 + tx < depth ? a[y * depth + k0 + tx] : 0.f;
    right[ty][tx] = x < w && k0 + ty < depth ? b[(k0 + ty) * w + x] : 0.f;
    asm volatile("bar.sync 0;" ::: "memory");
    for (int k = 0; k < kTile; ++k) acc += left[ty][k] * right[k][tx];
    asm volatile("bar.sync 0;" ::: "memory");
  }
  if (y < h && x < w) c[y * w + x] = acc;
}
