// What a finding leads with, what it blames, and what it advises.
//
// RUN: export SYNCLINT_CUDA_PATH=none
// RUN: exits 1 synclint %s -- -arch=sm_90a | grep -v '^ ' > %t
// RUN: FileCheck %s --implicit-check-not='delete it' --implicit-check-not='neutral value,' < %t

// CHECK: :[[@LINE+6]]:3: warning: __shfl_down_sync() can read a lane that is absent, and threads that return early never reach this __syncthreads()
// CHECK-NEXT: :[[@LINE+6]]:{{.*}} this __shfl_down_sync() gets an undefined value
// CHECK: :[[@LINE+4]]:3: note: this barrier orders nothing{{.*}} delete it
__global__ void harmFirst(const float *in, float *out, unsigned n) {
  if (threadIdx.x >= n) return;
  const float v = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = __shfl_down_sync(~0u, v, 1);
}

// The threads that live on do the harm, not those that returned.
// CHECK: :[[@LINE+9]]:5: warning: threads of a block reach this __syncthreads() a different number of times
// CHECK-NEXT: :[[@LINE+6]]:{{.*}} threads leave the loop
// CHECK-NEXT: :[[@LINE+5]]:{{.*}} only some of them take this 'break'
__global__ void blamesTheBreak(const int *stop, int *out, int n) {
  __shared__ int cells[64];
  if (threadIdx.x >= 64) return;
  for (int i = 0; i < n; ++i) {
    if (stop[threadIdx.x] == i) break;
    cells[threadIdx.x] = i;
    __syncthreads();
    out[threadIdx.x] = cells[0];
  }
}

// CHECK: warning: only some threads of a warpgroup reach this wgmma.fence
// CHECK: note: a whole warpgroup must run this instruction
__global__ void oneWarpOfGroup() {
  if (threadIdx.x < 32) asm volatile("wgmma.fence.sync.aligned;");
}

// CHECK: warning: this __shfl_xor_sync() can read a lane that does not reach it
// CHECK: note: let every lane make the call, the idle ones with a neutral value{{$}}
__global__ void readsIdleLane(float *data) {
  if (threadIdx.x < 3) data[threadIdx.x] = __shfl_xor_sync(~0u, data[threadIdx.x], 1);
}

// The example does not claim that the launch passes what it may never pass.
// CHECK: :[[@LINE+2]]:{{.*}} note: with blockDim = (64,1,1) and n = 1, thread
int sizeOfInput();
__global__ void unknownOnHost(int *data, int n) {
  if (int(threadIdx.x) < n) {
    data[threadIdx.x] = 1;
    __syncthreads();
    data[threadIdx.x] += data[0];
  }
}
void launch(int *data) { unknownOnHost<<<1, 64>>>(data, sizeOfInput()); }
