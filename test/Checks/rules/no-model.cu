// Instructions and builtins that have no model.
//
// RUN: expect %s -- -arch=sm_90a
// RUN: exits 1 synclint -v %s -- -arch=sm_90a 2>&1 | FileCheck %s --implicit-check-not='has no model'

__global__ void writes_its_address() {
  __shared__ int flag;
  if (threadIdx.x == 0)
    asm volatile("scatter.shared.b32 [%0], 1;" ::"l"(&flag));
  // CHECK-DAG: 'scatter.shared.b32', which has no model
  if (flag) __syncthreads(); // expect: divergent-barrier
}

__global__ void leaves_other_objects() {
  __shared__ int flag, other;
  asm volatile("spread.shared.b32 [%0], 1;" ::"l"(&other));
  // CHECK-DAG: 'spread.shared.b32', which has no model
  if (flag) __syncthreads();
}

__global__ void may_wait() {
  if (threadIdx.x == 0) asm volatile("quad.sync;");
  // CHECK-DAG: 'quad.sync', which has no model
}

__global__ void builtin_that_stores(unsigned char *out, unsigned char *in) {
  __nvvm_memcpy(out, in, 4, 4);
  // CHECK-DAG: '__nvvm_memcpy', which has no model
}

__global__ void neither_waits_nor_stores(float x) {
  asm volatile("nanosleep.u32 20;");
  if (__nvvm_ex2_approx_f(x) > 1) __syncthreads();
}
