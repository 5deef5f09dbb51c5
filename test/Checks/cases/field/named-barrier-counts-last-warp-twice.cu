// RUN: expect %s
// Has all 128 threads signal a named barrier on which the last warp then waits, for 160 arrivals.
constexpr int kThreads = 128;

__global__ void store_by_last_warp(const float *in, float *out) {
  __shared__ float cells[kThreads];
  cells[threadIdx.x] = 2.f * in[blockIdx.x * kThreads + threadIdx.x];
  __threadfence_block();
  asm volatile("bar.arrive 2, %0;" ::"n"(kThreads + 32) : "memory");
  if (threadIdx.x / 32 == kThreads / 32 - 1) {
    asm volatile("bar.sync 2, %0;" ::"n"(kThreads + 32) : "memory");
    for (int k = threadIdx.x % 32; k < kThreads; k += 32) out[blockIdx.x * kThreads + k] = cells[k];
  }
}

void run(const float *in, float *out, int n) { store_by_last_warp<<<n, kThreads>>>(in, out); }
