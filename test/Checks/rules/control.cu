// Control flow, and which check it belongs to.
//
// RUN: expect %s -- -arch=sm_90a

#include <assert.h>

// Barriers in two arms do not pair up.
__global__ void both_arms(float *data) {
  if (threadIdx.x < 16) {
    data[0] = 1.0f;
    __syncthreads(); // expect: divergent-barrier
  } else {
    __syncthreads();
  }
}

// A path that ends in a trap is ignored.
__global__ void trapping(const int *in) {
  if (in[threadIdx.x] < 0) __trap();
  __syncthreads();
  if (in[threadIdx.x] > 9) asm volatile("trap;");
  __syncthreads();
  if (in[threadIdx.x] == 5) { assert(false); return; }
  __syncthreads();
}

// So is one that cannot be reached.
__global__ void unreachable_default(const int *in, int *out) {
  switch (in[threadIdx.x]) {
  case 0: out[0] = 1; break;
  case 1: out[1] = 1; break;
  default: __builtin_unreachable();
  }
  __syncthreads();
}

// A thread can leave by PTX too.
__global__ void ptx_exit(int n) {
  if (threadIdx.x >= n) asm volatile("exit;");
  __syncthreads(); // expect: barrier-after-return
}

// Falling off the end is no return statement.
__global__ void falls_off_the_end(int n) {
  if (threadIdx.x < n) {
    __syncthreads(); // expect: divergent-barrier
  }
  return;
}

// Some threads return, and others skip the barrier and go on.
__global__ void return_and_skip(const int *in, int *out) {
  if (in[threadIdx.x] < 0) {
    if (in[threadIdx.x] < -9) return;
  } else {
    __syncthreads(); // expect: divergent-barrier
  }
  out[threadIdx.x] = 1;
}

// A return under a uniform condition, inside the leader's branch.
__global__ void leader_returns(int n) {
  if (threadIdx.x == 0 && n == 0) return;
  __syncthreads(); // expect: barrier-after-return
}

// Two causes give two warnings.
__global__ void two_causes(int n) {
  if (threadIdx.x < n) __syncthreads(); // expect: divergent-barrier
  __syncthreads();
  if (threadIdx.y < n) __syncthreads(); // expect: divergent-barrier
}

// A spin by the leader ends before the barrier.
__global__ void leader_spins(volatile int *ready) {
  if (threadIdx.x == 0) while (!*ready) {}
  __syncthreads();
}

// So does a retry loop in every thread.
__global__ void retry_loop(int *cell) {
  int seen = *cell, assumed;
  do { assumed = seen; seen = atomicCAS(cell, assumed, assumed * 2); } while (seen != assumed);
  __syncthreads();
}

// A lock is taken in a loop that also holds the barrier.
__global__ void lock_loop(int *lock) {
  for (bool done = false; !done;) {
    if (atomicCAS(lock, 0, 1) == 0) { done = true; atomicExch(lock, 0); }
    __syncthreads(); // expect: divergent-barrier
  }
}

// A jump into the middle of a loop skips the first barrier.
__global__ void jump_into_loop(int n) {
  int i = 0;
  if (threadIdx.x & 1) goto middle;
  for (; i < n; ++i) {
    __syncthreads(); // expect: divergent-barrier
  middle:;
  }
}

// The same jump, taken by all or none.
__global__ void uniform_jump_into_loop(int n) {
  int i = 0;
  if (n & 1) goto middle;
  for (; i < n; ++i) {
    __syncthreads();
  middle:;
  }
}

// A switch enters an unrolled loop.
__global__ void switch_into_loop(int n) {
  int rounds = (n + 1) / 2;
  switch (n % 2) {
  case 0: do { __syncthreads();
  case 1:      __syncthreads(); } while (--rounds > 0);
  }
}

// The barrier is in the loop's increment, which continue does not skip.
__global__ void barrier_in_increment(float *data, int n) {
  for (int i = 0; i < n; ++i, __syncthreads()) {
    if (data[threadIdx.x] < 0) continue;
    data[threadIdx.x] -= 1.0f;
  }
}

// A vote in the condition is skipped by short circuit.
__global__ void vote_after_or(const int *in) {
  int left = in[threadIdx.x];
  while (left-- > 0 || __syncthreads_or(left > 0)) {} // expect: divergent-barrier
}

// A counted vote is uniform.
__global__ void counted_vote(const int *in) {
  if (__syncthreads_count(in[threadIdx.x]) == 0) return;
  __syncthreads();
}

// Every case of a thread's switch falls through to the barrier.
__global__ void all_cases_fall_through(float *out) {
  switch (threadIdx.x & 3) {
  case 0: out[0] = 1.0f;
  case 1: out[1] = 1.0f;
  default: __syncthreads();
  }
}

// A statement expression in a macro holds the return.
#define CHECKED(i, n) ({ if ((i) >= (n)) return; (i); })
__global__ void statement_expression(float *out, unsigned n) {
  out[CHECKED(threadIdx.x, n)] = 0.0f;
  __syncthreads(); // expect: barrier-after-return
}

// The returning threads run a barrier of their own first.
__global__ void barrier_before_return(int n) {
  if (threadIdx.x >= n) {
    __syncthreads(); // expect: divergent-barrier
    return;
  }
}

// A uniform break inside a thread's branch is taken by those threads only.
__global__ void break_under_thread_branch(int n) {
  for (int i = 0; i < n; ++i) {
    __syncthreads(); // expect: divergent-barrier
    if (threadIdx.x == 0) {
      if (i == 3) break;
    }
  }
}

// A branch hint changes nothing.
__global__ void hinted(int n) {
  if (__builtin_expect(n == 0, 0)) return;
  __syncthreads();
  if (__builtin_expect(threadIdx.x >= n, 0)) return;
  __syncthreads(); // expect: barrier-after-return
}

// A shrinking reduction keeps its barrier outside the guard, but not its tail.
__global__ void reduction_tail(float *part) {
  for (unsigned reach = blockDim.x / 2; reach > 32; reach >>= 1) {
    if (threadIdx.x < reach) part[threadIdx.x] += part[threadIdx.x + reach];
    __syncthreads();
  }
  if (threadIdx.x < 32) {
    part[threadIdx.x] += part[threadIdx.x + 32];
    __syncthreads(); // expect: divergent-barrier
  }
}
