// RUN: expect %s
// A store through a 32-bit shared address races with the read that decides the barrier.
__global__ void k(const int *in) {
  __shared__ int flag;
  const unsigned address = __cvta_generic_to_shared(&flag);
  if (threadIdx.x == 0) asm volatile("st.shared.u32 [%0], %1;" ::"r"(address), "r"(in[0]) : "memory");
  if (flag) __syncthreads(); // expect: divergent-barrier
}
