// RUN: expect %s
// addc reads the carry flag, which an earlier add.cc set from each thread's own data.
__global__ void k(unsigned *limbs, unsigned addend) {
  unsigned sum, carry;
  asm volatile("add.cc.u32 %0, %2, %3; addc.u32 %1, 0, 0;"
               : "=r"(sum), "=r"(carry) : "r"(limbs[threadIdx.x]), "r"(addend));
  limbs[threadIdx.x] = sum;
  if (carry)
    __syncthreads(); // expect: divergent-barrier
}
