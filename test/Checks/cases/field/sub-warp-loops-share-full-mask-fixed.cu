// RUN: expect %s
// Multiplies small matrices of differing sizes by vectors, with eight lanes to each matrix.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void small_products(const int *sizes, const float *mats, const float *vecs, float *norms) {
  const auto eight = cg::tiled_partition<8>(cg::this_thread_block());
  const int which = blockIdx.x * blockDim.y + threadIdx.y;
  const int size = sizes[which];
  const float x = threadIdx.x < size ? vecs[which * 8 + threadIdx.x] : 0.f;
  float y = 0.f;
  for (int k = 0; k < size; ++k) {
    const float xk = eight.shfl(x, k);
    y += mats[(which * 8 + k) * 8 + threadIdx.x] * xk;
  }
  y *= y;
  for (int d = 4; d > 0; d /= 2) y += eight.shfl_xor(y, d);
  if (threadIdx.x == 0) norms[which] = sqrtf(y);
}

void run(const int *sizes, const float *mats, const float *vecs, float *norms, int n) {
  small_products<<<n, dim3(8, 4)>>>(sizes, mats, vecs, norms);
}
