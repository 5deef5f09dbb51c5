// RUN: expect %s
// Passes values from one half of a block to the other through a named barrier that counts both.
struct Handover {
  static __device__ void signal(int id, int threads) {
    asm volatile("bar.arrive %0, %1;" ::"r"(id), "r"(threads) : "memory");
  }
  static __device__ void wait(int id, int threads) {
    asm volatile("bar.sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
  }
};

__global__ void relay(const float *in, float *out) {
  __shared__ float cells[64];
  const int half = threadIdx.x / 64, slot = threadIdx.x % 64;
  if (half == 0) {
    cells[slot] = expf(in[blockIdx.x * 64 + slot]);
    __threadfence_block();
    Handover::signal(1, 128);
  } else {
    Handover::wait(1, 128);
    out[blockIdx.x * 64 + slot] = cells[63 - slot];
  }
}

void run(const float *in, float *out, int n) { relay<<<n, 128>>>(in, out); }
