// RUN: env SYNCLINT_CUDA_PATH=none SYNCLINT_DUMP_IR=1 synclint --no-cache %s -- -arch=sm_90a 2>&1 | FileCheck %s

// CHECK-LABEL: arithmetic:
// CHECK: folded=-41 name="result"
__global__ void arithmetic(int *out, int n) {
  int result, five = 5;
  asm("{ .reg .pred p, q; .reg .b32 a, b; shl.b32 a, %1, 3; xor.b32 a, a, 1;"
      "shl.b32 b, a, 32; setp.gt.s32 p, b, -1; setp.eq.and.u32 q, a, 41, !p;"
      "selp.s32 b, 7, -1, q; mad.lo.s32 %0, a, b, 0; @q mov.b32 %0, 0; }"
      : "=r"(result)
      : "r"(five));
  *out = result;
  __syncthreads();
}

// CHECK-LABEL: guarded:
__global__ void guarded(unsigned *out, unsigned at, int n) {
  __syncthreads();
  // CHECK: branch
  // CHECK: load.u8
  // CHECK: jump
  asm("{ .reg .pred p; setp.ne.b32 p, %2, 0; @p ld.shared.u8 %0, [%1]; }" : "+r"(at) : "r"(at), "r"(n));
  // CHECK: branch
  // CHECK: store.u32
  asm("{ .reg .pred p; setp.eq.b32 p, %1, 3; @p bra END; st.shared.u32 [%0], 1; END: }" ::"r"(at), "r"(n));
  // CHECK: value=16
  // CHECK-NEXT: lt.b1
  // CHECK: branch
  // CHECK: load.{{[a-z]+}}128
  // CHECK: sync {{.*}} Relaxed
  asm("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];" : "=r"(out[0]), "=r"(out[1]) : "r"(at));
  // CHECK: clusterrank
  // CHECK: maprank
  // CHECK: elect.b1
  asm("{ .reg .pred p; mapa.shared::cluster.u32 %0, %2, %%cluster_ctarank; elect.sync _|p, -1; selp.b32 %1, 1, 0, p; }"
      : "=r"(out[2]), "=r"(out[3]) : "r"(at));
}

// CHECK-LABEL: copies:
__global__ void copies(const void *map, unsigned at, unsigned barrier) {
  __syncthreads();
  // CHECK: asynccopy
  // CHECK-NEXT: commitcopies
  // CHECK: awaitcopies
  asm("cp.async.cg.shared.global [%0], [%1], 16, 0; cp.async.wait_all;" ::"r"(at), "l"(map));
  // CHECK: barriertrack
  // CHECK: barrierarrive
  asm("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(barrier));
  // CHECK: barrierexpect
  // CHECK: barrierarrive
  asm("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], 512;" ::"r"(barrier));
  // CHECK: barrieropaque
  // CHECK: value=-1
  // CHECK-NEXT: asynccopy {{.*}} completion=2
  asm("cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
      " [%0], [%1, {0}], [%2], 3;" ::"r"(at), "l"(map), "r"(barrier));
  // CHECK: barriertest.b1 {{.*}} Parity Blocks
  asm("{ .reg .pred p; AGAIN: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], 0; @p bra END; bra AGAIN; END: }" ::"r"(barrier));
  // CHECK: asynccopy {{.*}} completion=1
  // CHECK: awaitcopies {{.*}} completion=1
  asm("cp.async.bulk.global.shared::cta.bulk_group [%1], [%0], 64; cp.async.bulk.wait_group.read 0;" ::"r"(at), "l"(map));
}
