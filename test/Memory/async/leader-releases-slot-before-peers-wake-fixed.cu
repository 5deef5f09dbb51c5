// RUN: expect %s
// One thread frees a slot for all consumers, so the producer can flip the phase under a slow warp.
#include <cstdint>

struct Signal {
  uint64_t word;
  __device__ unsigned at() { return __cvta_generic_to_shared(&word); }
  __device__ void set_up(int arrivals) { asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(at()), "r"(arrivals) : "memory"); }
  __device__ void arrive() { asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(at()) : "memory"); }
  __device__ void wait(int parity) {
    for (unsigned done = 0; !done;)
      asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                   : "=r"(done) : "r"(at()), "r"(parity) : "memory");
  }
};
__device__ void consumers_meet() { asm volatile("bar.sync 1, 128;" ::: "memory"); }

extern "C" __global__ void __launch_bounds__(160, 1) paced(int rounds, int *out) {
  __shared__ Signal ready, spent;
  if (threadIdx.x == 0) ready.set_up(1), spent.set_up(1);
  __syncthreads();
  if (threadIdx.x == 128) {
    for (int k = 0; k < rounds; ++k) {
      spent.wait(~k & 1);
      ready.arrive();
    }
  } else if (threadIdx.x < 128) {
    for (int k = 0; k < rounds; ++k) {
      consumers_meet();
      ready.wait(k & 1);
      out[threadIdx.x] += k;
      consumers_meet();
      if (threadIdx.x == 0) spent.arrive();
    }
  }
}
