// RUN: expect %s
// Draws samples, one per warp at a time, from a generator whose state the whole block shares.
#include <curand_kernel.h>

__global__ void draw(curandStateMtgp32 *generators, float *samples, int count) {
  curandStateMtgp32 *generator = &generators[blockIdx.x];
  for (int s = threadIdx.y; s < count; s += blockDim.y) {
    const float u = curand_uniform(generator); // expect: divergent-barrier
    if (threadIdx.x == 0) samples[blockIdx.x * count + s] = -logf(u);
  }
}

void run(curandStateMtgp32 *g, float *s, int n) { draw<<<16, dim3(32, 4)>>>(g, s, n); }
