// No one text would be right for these in every configuration.
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s input.cu
// RUN: exits 1 synclint --fix input.cu | grep 'note: no automatic repair' | uniq \
// RUN:   | FileCheck %s --implicit-check-not=note:
// RUN: diff %s input.cu

#ifdef OTHER
#define WAIT() out[threadIdx.x] = __syncthreads_count(1)
#define OR_MASKED || out[threadIdx.x] < 0
#define ROW(i) rows[i]
#define TICK() out[threadIdx.x] = clock()
#else
#define WAIT() __syncthreads()
#define OR_MASKED
#define ROW(i) (i)
#define TICK()
#endif

__global__ void barrier_from_macro(int *out, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} another configuration
  WAIT();
}

__global__ void empty_operand(int *out, unsigned n) {
  // CHECK: :[[@LINE+1]]:24: note: {{.*}} another configuration
  if (threadIdx.x >= n OR_MASKED) return;
  __syncthreads();
}

__global__ void empty_statement(int *out, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} depends on the preprocessor
  TICK();
  __syncthreads();
}

__global__ void type_has_no_name(int *out, const long *rows, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:8: note: {{.*}} its initialisation cannot be guarded
  auto row = ROW(threadIdx.x);
  __syncthreads();
  out[row] = 0;
}

__global__ void barrier_left_out(int *out, unsigned n) {
  if (threadIdx.x >= n) return;
  if (n > 32) {
    // CHECK: :[[@LINE+1]]:1: note: {{.*}} depends on the preprocessor
#ifdef OTHER
    WAIT();
#endif
  }
  __syncthreads();
}

__global__ void else_left_out(int *out, unsigned n) {
  if (threadIdx.x < n) {
    __syncthreads();
  }
#ifdef OTHER
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} depends on the preprocessor
  else out[threadIdx.x] = 0;
#endif
}

__global__ void header_left_out(int *out, unsigned n) {
#ifdef OTHER
  // CHECK: :[[@LINE+1]]:12: note: {{.*}} depends on the preprocessor
  if (n > 1)
#endif
  if (threadIdx.x < n) {
    out[threadIdx.x] = 0;
    __syncthreads();
  }
}
