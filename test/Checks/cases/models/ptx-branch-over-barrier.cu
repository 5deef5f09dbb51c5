// RUN: expect %s
// A branch inside the asm statement jumps over its barrier.
__global__ void k(int *out) {
  asm volatile("{ .reg .pred p; setp.ge.u32 p, %0, 16; @p bra SKIP; bar.sync 0; SKIP: }" ::"r"(threadIdx.x)); // expect: divergent-barrier
  out[threadIdx.x] = 1;
}
