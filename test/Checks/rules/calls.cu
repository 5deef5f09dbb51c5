// Calls and templates.
//
// RUN: expect %s -- -arch=sm_90a

// One helper, judged at each call.
__device__ void repeat(int times) {
  for (int i = 0; i < times; ++i) __syncthreads(); // expect: divergent-barrier
}
__global__ void two_call_sites(int n) {
  repeat(n);
  repeat(threadIdx.x);
}

// A helper's result is uniform at one call and not at the other.
__device__ int clamp_to(int v, int high) { return v < 0 ? 0 : v > high ? high : v; }
__global__ void result_per_call(float *out, int n) {
  out[clamp_to(threadIdx.x, n)] = 1.0f;
  for (int i = 0; i < clamp_to(n, 8); ++i) __syncthreads();
}

// A constant flag turns the helper's barrier off.
__device__ void store(float *to, bool wait) {
  *to = 0.0f;
  if (wait) __syncthreads();
}
__global__ void barrier_turned_off(float *out) {
  if (threadIdx.x < 4) store(out + threadIdx.x, false);
}

// A constructor holds the barrier.
struct Stage { __device__ Stage() { __syncthreads(); } };
__global__ void constructor_syncs(int n) {
  if (threadIdx.x < n) {
    Stage stage; // expect: divergent-barrier
  }
}

// Every thread runs the destructor, on whichever path it leaves the helper.
struct Fence { __device__ ~Fence() { __syncthreads(); } };
__global__ void destructor_after_branch(float *out) {
  Fence fence;
  if (threadIdx.x == 0) out[0] = 1.0f;
}

// A default argument reads the thread's index.
__device__ bool is_leader(unsigned rank = threadIdx.x) { return rank == 0; }
__global__ void default_argument() {
  if (is_leader(blockIdx.x)) __syncthreads();
  if (is_leader()) __syncthreads(); // expect: divergent-barrier
}

// A default member initialiser does.
struct Place { unsigned row = blockIdx.x, column = threadIdx.x; };
__global__ void member_initialiser(unsigned n) {
  Place place;
  if (place.row >= n) return;
  __syncthreads();
  if (place.column >= n) return;
  __syncthreads(); // expect: barrier-after-return
}

// A conversion operator hides the comparison.
struct InRange {
  unsigned at, size;
  __device__ explicit operator bool() const { return at < size; }
};
__global__ void conversion_operator(unsigned n) {
  if (InRange range{threadIdx.x, n}) __syncthreads(); // expect: divergent-barrier
}

// A range class strides over the grid.
struct Strided {
  struct Iterator {
    unsigned at;
    __device__ unsigned operator*() const { return at; }
    __device__ void operator++() { at += gridDim.x * blockDim.x; }
    __device__ bool operator!=(const Iterator &end) const { return at < end.at; }
  };
  unsigned first, size;
  __device__ Iterator begin() const { return {first}; }
  __device__ Iterator end() const { return {size}; }
};
__global__ void range_class(float *out, unsigned n) {
  for (unsigned base : Strided{blockIdx.x * blockDim.x, n}) { out[base] = 0; __syncthreads(); }
  for (unsigned i : Strided{blockIdx.x * blockDim.x + threadIdx.x, n}) { out[i] = 0; __syncthreads(); } // expect: divergent-barrier
}

// A static base calls into the derived class.
template <class Derived> struct Pass {
  __device__ void run(int n) {
    if (threadIdx.x < n) static_cast<Derived *>(this)->step(); // expect: divergent-barrier
  }
};
struct Blur : Pass<Blur> { __device__ void step() { __syncthreads(); } };
__global__ void static_dispatch(int n) { Blur().run(n); }

// A fold expression calls each step under a guard.
template <class... Steps> __device__ void run_all(bool active, Steps... steps) {
  ((active ? steps() : void()), ...); // expect: divergent-barrier
}
__global__ void fold_expression(int n) {
  run_all(threadIdx.x < n, [] {}, [] { __syncthreads(); });
}

// Template recursion unrolls a reduction.
template <int Reach> __device__ void fold(float *part) {
  if (threadIdx.x < Reach) part[threadIdx.x] += part[threadIdx.x + Reach];
  __syncthreads();
  if constexpr (Reach > 1) fold<Reach / 2>(part);
}
__global__ void unrolled_reduction() {
  __shared__ float part[256];
  fold<128>(part);
}

// Mutual recursion carries a thread's depth to the barrier.
__device__ void descend(int depth);
__device__ void ascend(int depth) { __syncthreads(); descend(depth - 1); }
__device__ void descend(int depth) {
  if (depth > 0) ascend(depth); // expect: divergent-barrier
}
__global__ void mutual_recursion() { descend(threadIdx.x & 3); }

// A table of functions is indexed by the thread.
__device__ void smooth(float *) { __syncthreads(); }
__device__ void leave(float *) {}
__device__ void (*const Filters[2])(float *) = {smooth, leave};
__global__ void table_by_thread(float *data) {
  Filters[threadIdx.x & 1](data); // expect: divergent-barrier
}

// None of the functions in this table holds a barrier.
__device__ float half_of(float v) { return v / 2; }
__device__ float square(float v) { return v * v; }
__global__ void table_without_barriers(float *data) {
  float (*const table[2])(float) = {half_of, square};
  data[threadIdx.x] = table[threadIdx.x & 1](data[threadIdx.x]);
  __syncthreads();
}

// A function with no body is assumed to hold no barrier.
extern __device__ float shade(float);
__global__ void bodiless_call(float *data) {
  if (threadIdx.x & 1) data[threadIdx.x] = shade(data[threadIdx.x]);
  __syncthreads();
}

// A function that no kernel calls has uniform arguments.
__device__ void uncalled_uniform(int n) {
  if (n > 0) __syncthreads();
}
__device__ void uncalled_divergent(int n) {
  if (threadIdx.x >= n) return;
  __syncthreads(); // expect: divergent-barrier
}

// In a template that is never instantiated, a parameter is any constant.
template <int Count> __global__ void parameter_loop() {
  for (int i = threadIdx.x; i < Count; i += blockDim.x) __syncthreads(); // expect: divergent-barrier
}

// A dependent call finds a visible template by name.
template <class T> __device__ T block_total(T v) { __syncthreads(); return v; }
template <class T> __global__ void dependent_call(T *data, int n) {
  if (threadIdx.x < n) data[0] = block_total(data[threadIdx.x]); // expect: divergent-barrier
}

// Or a model.
template <class T> __global__ void dependent_shuffle(T *data) {
  if (threadIdx.x & 1) data[0] = __shfl_xor_sync(~0u, data[threadIdx.x], 1); // expect: divergent-warp-sync
  __syncthreads();
}

// Any other is harmless.
template <class T, class Op> __global__ void dependent_functor(T *data, Op op, typename Op::Size n) {
  for (typename Op::Size base = 0; base < n; base += blockDim.x) {
    if (base + threadIdx.x < n) op(data[base + threadIdx.x]);
    __syncthreads();
  }
}

// A value of a dependent type still depends on the thread.
template <class Index> __global__ void dependent_index(Index n) {
  Index i = Index(blockIdx.x) * blockDim.x + static_cast<Index>(threadIdx.x);
  if (i >= n) return;
  __syncthreads(); // expect: barrier-after-return
}

// Only the instantiations that exist are judged.
template <bool Exit> __global__ void instantiated_safely(int n) {
  if (Exit && threadIdx.x >= n) return;
  __syncthreads();
}
template __global__ void instantiated_safely<false>(int);

// A kernel runs a lambda that the host wrote.
template <class Body> __global__ void for_each(int n, Body body) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) body(i); // expect: divergent-barrier
}
void run_lambda(int n) {
  for_each<<<(n + 63) / 64, 64>>>(n, [] __device__(int) { __syncthreads(); });
}

// A mutable lambda counts its own calls, which differ between threads.
__global__ void mutable_lambda() {
  auto next = [count = 0]() mutable { return ++count; };
  if (threadIdx.x == 0) next();
  if (next() == 1) __syncthreads(); // expect: divergent-barrier
}

// A swap through references moves the thread's value.
template <class T> __device__ void exchange(T &a, T &b) { T was = a; a = b; b = was; }
__global__ void swapped(int n) {
  int mine = threadIdx.x, common = n;
  exchange(mine, common);
  if (mine > 0) __syncthreads();
  if (common > 0) __syncthreads(); // expect: divergent-barrier
}

// A helper broadcasts through shared memory.
__device__ int broadcast(int v) {
  __shared__ int slot;
  __syncthreads();
  if (threadIdx.x == 0) slot = v;
  __syncthreads();
  return slot;
}
__global__ void broadcast_ticket(int *queue, int jobs) {
  while (broadcast(threadIdx.x == 0 ? atomicAdd(queue, 1) : 0) < jobs) __syncthreads();
}

// A constant pointer has one target, whatever else has its signature.
namespace chosen_at_compile_time {
using Step = void (*)(short *);
__device__ void together(short *) { __syncthreads(); }
__device__ void alone(short *data) { ++*data; }
template <bool Shared> constexpr __device__ Step stepFor() { return Shared ? together : alone; }

template <bool Shared> __global__ void guarded(short *data) {
  constexpr Step step = stepFor<Shared>();
  if (threadIdx.x == 0) step(data);
}
template __global__ void guarded<false>(short *);

__global__ void wrong(short *data) {
  constexpr Step step = stepFor<true>();
  if (threadIdx.x == 0) step(data); // expect: divergent-barrier
}
} // namespace chosen_at_compile_time

// The initializer's list has no type.
template <class T> __global__ void initializedInParentheses(T *data) {
  T zero(0);
  __syncthreads();
  *data = zero;
}
