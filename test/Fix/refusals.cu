// RUN: rm -rf %t && mkdir %t && cd %t && cp %s input.cu
// RUN: exits 1 synclint --fix input.cu | grep 'note: no automatic repair' | uniq \
// RUN:   | FileCheck %s --implicit-check-not=note:
// RUN: diff %s input.cu

__global__ void vote(const float *in, int *out, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:10: note: no automatic repair: this is a call or a collective, not a plain block barrier; have every thread run it, and guard only the work
  *out = __syncthreads_and(in[threadIdx.x] > 0);
}

__device__ void stage(float *tile) {
  tile[threadIdx.x] = 0;
  __syncthreads();
}

__global__ void callee(float *data, unsigned n) {
  // CHECK: :[[@LINE+1]]:24: note: {{.*}} not a plain block barrier
  if (threadIdx.x < n) stage(data);
}

__global__ void jump(float *data, unsigned n) {
  // CHECK: :[[@LINE+1]]:25: note: {{.*}} uses goto
  if (threadIdx.x >= n) goto store;
  __syncthreads();
store:
  data[threadIdx.x] = 0;
}

#define LEAVE_UNLESS(holds) if (!(holds)) return

__global__ void macro(unsigned n) {
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} inside a macro
  LEAVE_UNLESS(threadIdx.x < n);
  __syncthreads();
}

struct Counted {
  int *count;
  __device__ ~Counted() { atomicAdd(count, 1); }
};

__global__ void destructor_in_a_branch(int *count, unsigned n) {
  if (threadIdx.x < n) {
    // CHECK: :[[@LINE+1]]:13: note: {{.*}} destructor
    Counted counted{count};
    __syncthreads();
  }
}

__global__ void destructor_at_a_return(int *count, unsigned n) {
  // CHECK: :[[@LINE+1]]:11: note: {{.*}} destructor
  Counted counted{count};
  if (threadIdx.x >= n) return;
  __syncthreads();
}

__global__ void reference(float *data, const int *order, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:10: note: {{.*}} its initialisation cannot be guarded
  float &cell = data[order[threadIdx.x]];
  __syncthreads();
  cell = 0;
}

// The lanes that return are excused from the vote. Kept alive, they would not be.
__global__ void warp_vote(unsigned *out, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:22: note: {{.*}} could wait for threads that would now be held
  out[threadIdx.x] = __ballot_sync(0xffffffff, n > 5);
  __syncthreads();
}

__global__ void two_roles(float *queue, int items) {
  if (threadIdx.x < 32) {
    // CHECK: :[[@LINE+1]]:5: note: {{.*}} which belong together is not evident
    for (int i = 0; i < items; ++i) {
      queue[i] = i;
      __syncthreads();
    }
  } else {
    for (int i = 0; i < items; ++i) {
      __syncthreads();
      queue[items + threadIdx.x] += queue[i];
    }
  }
}

__global__ void two_roles_by_return(float *data) {
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} which belong together is not evident
  if (threadIdx.x == 0) {
    __syncthreads();
    data[0] = data[1];
    return;
  }
  data[threadIdx.x] = 1;
  __syncthreads();
}

__global__ void two_roles_by_condition(float *data) {
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} which belong together is not evident
  if (threadIdx.x == 0) {
    __syncthreads();
    data[0] = data[1];
  }
  if (threadIdx.x != 0) {
    data[threadIdx.x] = 1;
    __syncthreads();
  }
}

__global__ void selection(float *data) {
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} inside this switch
  switch (threadIdx.x % 3) {
  case 1:
    __syncthreads();
  }
}

__global__ void range(float *data, unsigned n) {
  const int offsets[] = {1, 2};
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} range-based loop
  for (int offset : offsets) {
    data[threadIdx.x] += offset;
    __syncthreads();
  }
}

__global__ void header_declaration(const int *flags) {
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} in its header
  if (const int flag = flags[threadIdx.x]) __syncthreads();
}

__global__ void configured(float *data, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:1: note: {{.*}} depends on the preprocessor
#ifdef CLEAR
  data[threadIdx.x] = 0;
#endif
  __syncthreads();
}

__global__ void hidden_step(const int *steps, int step) {
  for (int i = threadIdx.x; i < steps[0]; i += steps[step]) {
    // CHECK: :[[@LINE+1]]:15: note: {{.*}} would hide another one
    const int step = 0;
    __syncthreads();
  }
}

__device__ const float &result_by_reference(const float *data, unsigned n) {
  // CHECK: :[[@LINE+1]]:25: note: {{.*}} result cannot be kept
  if (threadIdx.x >= n) return data[n];
  __syncthreads();
  return data[0];
}

__global__ void raw_text(unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:10: note: {{.*}} spans lines
  printf(R"(one
two)");
  __syncthreads();
}
