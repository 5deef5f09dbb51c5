// Jumps, flags and addresses in inline PTX.
//
// RUN: expect %s -- -arch=sm_90a

__global__ void uniform_jump(unsigned n) {
  asm volatile("{ .reg .pred p; setp.ge.u32 p, %0, 16; @p bra SKIP; bar.sync 0; SKIP: }" ::"r"(n));
}

__global__ void jump_to_the_barrier() {
  asm volatile("{ .reg .pred p; setp.ge.u32 p, %0, 16; @p bra L%=; L%=: bar.sync 0; }" ::"r"(threadIdx.x));
}

#define COUNT_DOWN "{ .reg .pred p; AGAIN: bar.sync 0; sub.s32 %0, %0, 1; setp.gt.s32 p, %0, 0; @p bra AGAIN; }"
__global__ void uniform_loop(int n) { asm volatile(COUNT_DOWN : "+r"(n)); }
__global__ void varying_loop() {
  int n = threadIdx.x;
  asm volatile(COUNT_DOWN : "+r"(n)); // expect: divergent-barrier
}

__global__ void spin(unsigned barrier) {
  asm volatile("{ .reg .pred p; WAIT: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], 0; @!p bra WAIT; }" ::"r"(barrier));
  __syncthreads();
}

__global__ void returns(int *out) {
  asm volatile("{ .reg .pred p; setp.ge.u32 p, %0, 16; @p ret; }" ::"r"(threadIdx.x));
  __syncthreads(); // expect: barrier-after-return
  out[threadIdx.x] = 1;
}

__global__ void uniform_carry(unsigned a, unsigned b) {
  unsigned sum, carry;
  asm("add.cc.u32 %0, %2, %3; addc.u32 %1, 0, 0;" : "=r"(sum), "=r"(carry) : "r"(a), "r"(b));
  if (carry) __syncthreads();
}

__device__ unsigned shared_address(const void *p) {
  unsigned address;
  asm("{ .reg .u64 t; cvta.to.shared.u64 t, %1; cvt.u32.u64 %0, t; }" : "=r"(address) : "l"(p));
  return address;
}
__global__ void store_to_the_flag(int v) {
  __shared__ int flag;
  if (threadIdx.x == 0) asm volatile("st.shared.u32 [%0], %1;" ::"r"(shared_address(&flag)), "r"(v));
  if (flag) __syncthreads(); // expect: divergent-barrier
}
__global__ void store_beside_the_flag(int v) {
  __shared__ int cells[2];
  if (threadIdx.x == 0) asm volatile("st.shared.u32 [%0+4], %1;" ::"r"(shared_address(cells)), "r"(v));
  if (cells[0]) __syncthreads();
}
__global__ void copy_to_the_flag(const int *in) {
  __shared__ int flag;
  if (threadIdx.x == 0) asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(shared_address(&flag)), "l"(in));
  if (flag) __syncthreads(); // expect: divergent-barrier
}

__global__ void builtins(int *out) {
  if (threadIdx.x < 8)
    out[0] = __nvvm_vote_ballot_sync(~0u, out[threadIdx.x]); // expect: divergent-warp-sync
  __syncthreads();
}
