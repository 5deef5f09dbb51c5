// An atomic update is a load, arithmetic and a store.
//
// DEFINE: %{check} = SYNCLINT_DUMP_IR=1 synclint --no-cache --checks=-cuda-uninitialized-shared-read %s -- -arch=sm_90 2>&1 | FileCheck %s
// RUN: env SYNCLINT_CUDA_PATH=none %{check}
// RUN: %if cuda-toolkit %{ env %{check} %}
#include <cuda/atomic>

// CHECK-LABEL: updates:
__global__ void updates(int *out) {
  __shared__ int n;
  __syncthreads();
  // CHECK: [[OLD:%[0-9]+]] = load.s32 {{.*}} Volatile Atomic name="atomicAdd()"
  // CHECK-NEXT: [[NEW:%[0-9]+]] = add.s32 [[OLD]]
  // CHECK-NEXT: store.s32 %{{[0-9]+}} [[NEW]] Assigns Atomic
  out[0] = atomicAdd(&n, 2);
  // CHECK: name="atomicCAS()"
  // CHECK-NEXT: eq.b1
  // CHECK-NEXT: select.s32
  atomicCAS(&n, 0, 1);
  // CHECK: name="an atomic operation"
  // CHECK-NEXT: or.s32
  __atomic_fetch_or(&n, 4, __ATOMIC_RELAXED);
  // CHECK: load.s32 {{.*}} name="atom.shared.max.s32"
  // CHECK-NEXT: max.s32
  asm("atom.shared.max.s32 %0, [%1], 3;" : "=r"(out[1]) : "l"(&n));
  // CHECK: name="fetch_sub()"
  // CHECK-NEXT: sub.s32
  cuda::atomic_ref<int, cuda::thread_scope_block> ref(n);
  ref.fetch_sub(1);
  // CHECK-NOT: load
  // CHECK: store.s32 {{.*}} Atomic
  ref = 5;
  // CHECK: sync {{.*}} Relaxed name="__any_sync"
  // CHECK: sync {{.*}} Pairs name="__syncwarp"
  out[2] = __any_sync(~0u, out[3]);
  __syncwarp();
}
