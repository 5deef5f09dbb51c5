// RUN: expect %s
// The consumer hands the buffer back before it has read it.
__device__ void bar_sync(int id) { asm volatile("bar.sync %0, 64;" ::"r"(id) : "memory"); }
__device__ void bar_arrive(int id) { asm volatile("bar.arrive %0, 64;" ::"r"(id) : "memory"); }
enum { FULL = 1, EMPTY = 2 };

__global__ void relay(const float *in, float *out, int batches) {
  __shared__ float buffer[32];
  int lane = threadIdx.x % 32;
  if (threadIdx.x < 32) {
    for (int k = 0; k < batches; ++k) {
      if (k > 0) bar_sync(EMPTY);
      buffer[lane] = in[k * 32 + lane]; // conflicts
      bar_arrive(FULL);
    }
  } else {
    for (int k = 0; k < batches; ++k) {
      bar_sync(FULL);
      if (k + 1 < batches) bar_arrive(EMPTY);
      out[k * 32 + lane] = buffer[31 - lane]; // expect: data-race
    }
  }
}

void run(void *a, void *, void *c) { relay<<<1, 64>>>((float *)a, (float *)c, 4); }
