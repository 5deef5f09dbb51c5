// RUN: expect %s
// A producer warp and a consumer warp pass a buffer with a full and an empty barrier.
__device__ void bar_sync(int id) { asm volatile("bar.sync %0, 64;" ::"r"(id) : "memory"); }
__device__ void bar_arrive(int id) { asm volatile("bar.arrive %0, 64;" ::"r"(id) : "memory"); }
enum { FULL = 1, EMPTY = 2 };

__global__ void relay(const float *in, float *out, int batches) {
  __shared__ float buffer[32];
  int lane = threadIdx.x % 32;
  if (threadIdx.x < 32) {
    for (int k = 0; k < batches; ++k) {
      if (k > 0) bar_sync(EMPTY);
      buffer[lane] = in[k * 32 + lane];
      bar_arrive(FULL);
    }
  } else {
    for (int k = 0; k < batches; ++k) {
      bar_sync(FULL);
      out[k * 32 + lane] = buffer[31 - lane];
      if (k + 1 < batches) bar_arrive(EMPTY);
    }
  }
}

void run(void *a, void *, void *c) { relay<<<1, 64>>>((float *)a, (float *)c, 4); }
