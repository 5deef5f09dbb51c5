// RUN: expect %s
// Multiplies small matrices of differing sizes by vectors, with eight lanes to each matrix.
__global__ void small_products(const int *sizes, const float *mats, const float *vecs, float *norms) {
  const int which = blockIdx.x * blockDim.y + threadIdx.y;
  const int size = sizes[which];
  const float x = threadIdx.x < size ? vecs[which * 8 + threadIdx.x] : 0.f;
  float y = 0.f;
  for (int k = 0; k < size; ++k) {
    const float xk = __shfl_sync(0xffffffffu, x, k, 8); // expect: divergent-warp-sync
    y += mats[(which * 8 + k) * 8 + threadIdx.x] * xk;
  }
  y *= y;
  for (int d = 4; d > 0; d /= 2) y += __shfl_xor_sync(0xffffffffu, y, d, 8);
  if (threadIdx.x == 0) norms[which] = sqrtf(y);
}

void run(const int *sizes, const float *mats, const float *vecs, float *norms, int n) {
  small_products<<<n, dim3(8, 4)>>>(sizes, mats, vecs, norms);
}
