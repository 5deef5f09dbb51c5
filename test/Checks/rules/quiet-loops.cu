// Loops that decide nothing for the code after them, and threads that part only
// where no barrier follows.
//
// RUN: expect %s

#include <assert.h>

__global__ void break_after_inner_loop(volatile int *mail, int items, int n) {
  for (int round = 0; round < n; ++round) {
    __syncthreads();
    for (;;) {
      bool missing = false;
      for (int p = 0; p < items; ++p) missing |= mail[p + threadIdx.x] == 0;
      if (!missing) break;
    }
  }
}

__global__ void barrier_in_such_a_loop(volatile int *mail, int items) {
  for (;;) {
    __syncthreads(); // expect: divergent-barrier
    bool missing = false;
    for (int p = 0; p < items; ++p) missing |= mail[p + threadIdx.x] == 0;
    if (!missing) break;
  }
}

__global__ void loop_on_the_way_to_a_trap(const int *bad, int n) {
  for (int round = 0; round < n; ++round) {
    if (bad[threadIdx.x]) {
      for (int i = 0; i < n; ++i) printf("%d", bad[i]);
      __trap();
    }
    __syncthreads();
  }
}

__global__ void loop_that_may_not_trap(const int *bad, int n) {
  if (bad[threadIdx.x]) {
    for (int i = 0; i < n; ++i)
      if (bad[i]) __trap();
    return;
  }
  __syncthreads(); // expect: barrier-after-return
}

// A persistent loop is not ignored because a trap is its only exit.
__global__ void endless_with_assertion(volatile int *work, bool serve) {
  while (serve) {
    assert(*work >= 0);
    if (threadIdx.x == 0) __syncthreads(); // expect: divergent-barrier
  }
}

__global__ void races_only_without_barriers(bool *closed, int passes) {
  if (closed[blockIdx.x]) return;
  for (int p = 0; p < passes; ++p) __syncthreads();
  if (threadIdx.x == 0) closed[blockIdx.x] = true;
}

__global__ void races_and_has_a_barrier(bool *closed, int passes) {
  if (closed[blockIdx.x]) return;
  for (int p = 0; p < passes; ++p) __syncthreads();
  if (threadIdx.x == 0) closed[blockIdx.x] = true;
  __syncthreads(); // expect: barrier-after-return
}

__global__ void races_before_second_loop(bool *closed, int passes, int more) {
  if (closed[blockIdx.x]) return;
  for (int p = 0; p < passes; ++p)
    if (p >= more) __syncthreads(); // expect: barrier-after-return
  if (threadIdx.x == 0) closed[blockIdx.x] = true;
  for (int p = 0; p < more; ++p) __syncthreads();
}

// Two loads between the same barriers give the same value.
__global__ void parts_only_for_no_rounds(int *done, int rounds) {
  if (!(*done == 0 && threadIdx.x == 0) && *done == rounds) return;
  for (int r = 0; r < rounds; ++r) {
    __syncthreads();
    if (threadIdx.x == 0) ++*done;
    __syncthreads();
  }
}

__global__ void loads_across_a_barrier(int *done) {
  const int before = *done;
  __syncthreads();
  if (threadIdx.x == 0) ++*done;
  __syncthreads();
  if (threadIdx.x == 0 || *done == before) __syncthreads(); // expect: divergent-barrier
}
