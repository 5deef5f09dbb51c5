// Uniformity of values and loads.
//
// RUN: expect %s -- -arch=sm_90a

// Two arms that give the same value leave it uniform.
__global__ void same_value_in_both_arms(float *data, int n) {
  int rounds;
  if (threadIdx.x & 1) { rounds = n; data[threadIdx.x] = 0; } else { rounds = n; }
  for (int r = 0; r < rounds; ++r) __syncthreads();
}

// One field is overwritten with a uniform value and the other is not.
struct Range { int begin, end; };
__global__ void field_reassigned(int n) {
  Range range = {(int)threadIdx.x, (int)threadIdx.x + n};
  range.end = n;
  for (int i = 0; i < range.end; ++i) __syncthreads();
  for (int i = range.begin; i < n; ++i) __syncthreads(); // expect: divergent-barrier
}

// A search leaves its loop at the same time in every thread.
__global__ void uniform_search(const int *keys, int n, int wanted) {
  int at = 0;
  while (at < n && keys[at] != wanted) ++at;
  if (at == n) return;
  __syncthreads();
}

// A binary search for the block's own row.
__global__ void row_of_block(const int *offsets, int rows) {
  int low = 0, high = rows;
  while (low < high) {
    int middle = (low + high) / 2;
    if (offsets[middle] <= (int)blockIdx.x) low = middle + 1; else high = middle;
  }
  for (int i = offsets[low - 1]; i < offsets[low]; ++i) __syncthreads();
}

// Writes through one parameter do not change what another points to.
__global__ void distinct_parameters(int *counts, int *out) {
  out[threadIdx.x] = 1;
  for (int i = 0; i < counts[blockIdx.x]; ++i) {
    out[threadIdx.x] += i;
    __syncthreads();
  }
}

// The leader clears the block's own global flag while others may still read it.
__global__ void global_flag_cleared(int *pending) {
  if (pending[blockIdx.x]) {
    if (threadIdx.x == 0) pending[blockIdx.x] = 0;
    __syncthreads(); // expect: divergent-barrier
  }
}

// The same, with a barrier between the reads and the write.
__global__ void global_flag_cleared_later(int *pending) {
  if (pending[blockIdx.x]) {
    __syncthreads();
    if (threadIdx.x == 0) pending[blockIdx.x] = 0;
  }
}

// Another field of the same record may be written freely.
struct Job { int length, done; };
__global__ void other_field_written(Job *jobs) {
  if (threadIdx.x == 0) jobs[blockIdx.x].done = 1;
  for (int i = 0; i < jobs[blockIdx.x].length; ++i) __syncthreads();
}

// Threads see another block's store at different times.
__global__ void volatile_stop_flag(volatile int *stop) {
  while (!*stop) __syncthreads(); // expect: divergent-barrier
}

// A volatile shared flag is ordered by the barrier like any other.
__global__ void volatile_shared_flag(const int *in) {
  __shared__ volatile int skip;
  if (threadIdx.x == 0) skip = in[blockIdx.x];
  __syncthreads();
  if (skip) return;
  __syncthreads();
}

// Any thread may raise the flag, and it is reset with no barrier after the reads.
__global__ void changed_flag_reset_early(int *labels) {
  __shared__ bool changed;
  do {
    if (threadIdx.x == 0) changed = false;
    __syncthreads(); // expect: divergent-barrier
    if (labels[threadIdx.x]-- > 0) changed = true;
    __syncthreads();
  } while (changed);
}

// The same with a barrier before the reset.
__global__ void changed_flag_reset_late(int *labels) {
  __shared__ bool changed;
  do {
    __syncthreads();
    if (threadIdx.x == 0) changed = false;
    __syncthreads();
    if (labels[threadIdx.x]-- > 0) changed = true;
    __syncthreads();
  } while (changed);
}

// A shared counter is read after the atomics and a barrier.
__global__ void shared_count(const int *in) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  if (in[threadIdx.x]) atomicAdd(&count, 1);
  __syncthreads();
  for (int i = 0; i < count; ++i) __syncthreads();
}

// The same counter is read while the atomics go on.
__global__ void shared_count_too_soon(const int *in) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  if (in[threadIdx.x]) atomicAdd(&count, 1);
  if (count > 4) __syncthreads(); // expect: divergent-barrier
}

// A warp barrier orders the flag for one warp only.
__global__ void flag_after_syncwarp(const int *in) {
  __shared__ int flag;
  if (threadIdx.x == 0) flag = in[0];
  __syncwarp();
  if (flag) __syncthreads(); // expect: divergent-barrier
}

// A counted barrier of the whole block orders accesses too.
__global__ void flag_after_counted_barrier(const int *in) {
  __shared__ int flag;
  if (threadIdx.x == 0) flag = in[0];
  asm volatile("bar.sync 1, 128;" ::: "memory");
  if (flag) __syncthreads();
}
void run_counted(const int *in) { flag_after_counted_barrier<<<1, 128>>>(in); }

// A tree reduction ends with a barrier, so all read the same total.
__global__ void reduce_until_small(float *data) {
  extern __shared__ float part[];
  for (;;) {
    part[threadIdx.x] = data[threadIdx.x] *= 0.5f;
    __syncthreads();
    for (unsigned reach = blockDim.x / 2; reach > 0; reach /= 2) {
      if (threadIdx.x < reach) part[threadIdx.x] += part[threadIdx.x + reach];
      __syncthreads();
    }
    float total = part[0];
    __syncthreads();
    if (total < 1.0f) break;
  }
}

// Two dynamic shared arrays are the same memory.
__global__ void dynamic_arrays_alias(const int *in) {
  extern __shared__ int header[];
  extern __shared__ float payload[];
  payload[threadIdx.x] = in[threadIdx.x];
  if (header[0]) __syncthreads(); // expect: divergent-barrier
}

// Every warp folds the same shared array, and so gets the same sum.
__global__ void two_stage_sum(const float *in) {
  __shared__ float part[32];
  float v = in[threadIdx.x];
  for (int d = 16; d > 0; d >>= 1) v += __shfl_xor_sync(~0u, v, d);
  if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = v;
  __syncthreads();
  v = threadIdx.x % 32 < blockDim.x / 32 ? part[threadIdx.x % 32] : 0.0f;
  for (int d = 16; d > 0; d >>= 1) v += __shfl_xor_sync(~0u, v, d);
  if (v > 0.0f) __syncthreads();
}

// With shuffles down, only lane 0 has the sum.
__global__ void two_stage_sum_down(const float *in) {
  __shared__ float part[32];
  if (threadIdx.x < 32) part[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  float v = part[threadIdx.x % 32];
  for (int d = 16; d > 0; d >>= 1) v += __shfl_down_sync(~0u, v, d);
  if (v > 0.0f) __syncthreads(); // expect: divergent-barrier
}

// Modelled arithmetic and loads in asm keep uniformity.
__global__ void asm_arithmetic(const int *in, int n) {
  int sum, loaded;
  asm("add.s32 %0, %1, %2;" : "=r"(sum) : "r"(n), "r"(blockIdx.x));
  asm("ld.global.nc.s32 %0, [%1];" : "=r"(loaded) : "l"(in + sum));
  if (loaded) __syncthreads();
}

// A volatile load in asm does not.
__global__ void asm_volatile_load(const int *in) {
  int loaded;
  asm volatile("ld.volatile.global.s32 %0, [%1];" : "=r"(loaded) : "l"(in));
  if (loaded) __syncthreads(); // expect: divergent-barrier
}

// Nor does the global timer.
__global__ void global_timer(unsigned long long deadline) {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  if (now > deadline) return;
  __syncthreads(); // expect: barrier-after-return
}

// The hardware's warp number differs within a block.
__global__ void hardware_warp_id() {
  unsigned id;
  asm volatile("mov.u32 %0, %%warpid;" : "=r"(id));
  if (id == 0) __syncwarp();
  if (id == 0) __syncthreads(); // expect: divergent-barrier
}

// Math functions and texture fetches are as uniform as their arguments.
__global__ void math_of_uniform(cudaTextureObject_t table, float sigma) {
  int radius = (int)ceilf(3.0f * sqrtf(sigma)) + __float2int_rn(tex1Dfetch<float>(table, blockIdx.x));
  for (int r = 0; r < radius; ++r) __syncthreads();
}

// A toolkit function writes a thread's value through its pointer.
__global__ void math_out_parameter(float step) {
  float s, c;
  sincosf(step * threadIdx.x, &s, &c);
  if (c > 0.0f) __syncthreads(); // expect: divergent-barrier
}

// Vector types are judged field by field.
__global__ void vector_fields(int rows) {
  int2 at = make_int2(threadIdx.x, blockIdx.x);
  if (at.y >= rows) return;
  __syncthreads();
}

// A by-value struct parameter with an array, indexed by block and by thread.
struct Plan { int passes[8]; };
__global__ void table_parameter(const __grid_constant__ Plan plan) {
  for (int p = 0; p < plan.passes[blockIdx.x & 7]; ++p) __syncthreads();
  for (int p = 0; p < plan.passes[threadIdx.x & 7]; ++p) __syncthreads(); // expect: divergent-barrier
}

// A pointer advances by the thread's index, up to a uniform end.
__global__ void pointer_loop(const float *begin, const float *end) {
  for (const float *p = begin + threadIdx.x; p < end; p += blockDim.x) __syncthreads(); // expect: divergent-barrier
}

// A list is walked by the whole block.
struct Node { Node *next; float value; };
__global__ void shared_list(Node *head, float *out) {
  for (Node *node = head; node; node = node->next) {
    out[threadIdx.x] += node->value;
    __syncthreads();
  }
}

// A null check of a pointer that has been offset by the thread.
__global__ void optional_bias(const float *bias, float *out) {
  const float *mine = bias ? bias + threadIdx.x : nullptr;
  if (bias != nullptr) {
    out[threadIdx.x] += *mine;
    __syncthreads();
  }
}

// A device variable that nothing writes.
__device__ int Passes;
__global__ void device_variable(float *out) {
  for (int p = 0; p < Passes; ++p) {
    out[threadIdx.x] += 1.0f;
    __syncthreads();
  }
}

// The author vouches for a value.
__global__ void vouched_for(int *queue) {
  int tile = atomicAdd(queue, 0); // synclint: uniform(block)
  if (tile > 0) __syncthreads();
}

// Vouching for a warp does not cover a block.
__global__ void vouched_for_warp(int *queue) {
  int tile = atomicAdd(queue, 0); // synclint: uniform(warp)
  if (tile > 0) __syncthreads(); // expect: divergent-barrier
}

struct Leading {
  int first;
};
struct Trailing {
  int second;
};
struct Both : Leading, Trailing {};
__global__ void memberPointers(int n) {
  Both both;
  both.first = n;
  both.second = threadIdx.x;
  int Leading::*atStart = &Leading::first;
  if (both.*atStart) __syncthreads();
  if (atStart && threadIdx.x) __syncthreads(); // expect: divergent-barrier
  int Both::*moved = &Trailing::second;
  if (both.*moved) __syncthreads(); // expect: divergent-barrier
}
