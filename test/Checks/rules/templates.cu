// Templates that are never instantiated, and functions that no kernel runs.
//
// RUN: expect %s -- -arch=sm_90a

#include <assert.h>

// A guard on a parameter is trusted only where something shows that it holds.
template <int Block> __global__ void bare_guard() {
  if (threadIdx.x < Block) __syncthreads(); // expect: divergent-barrier
}
template <int Block> __global__ void __launch_bounds__(Block) bounded() {
  if (threadIdx.x < Block) __syncthreads();
}
template <int Block> __global__ void __launch_bounds__(Block) bounded_rows() {
  if (threadIdx.y * blockDim.x + threadIdx.x >= Block) return;
  __syncthreads();
}
template <int Warps> __global__ void __launch_bounds__(Warps * 32) bounded_warps() {
  if (threadIdx.x / 32 < Warps) __syncthreads();
}
template <class Traits> __global__ void __launch_bounds__(Traits::Threads) bounded_by_traits() {
  constexpr int Threads = Traits::Threads;
  if (threadIdx.x < Threads) __syncthreads();
}
template <int Block> __global__ void __launch_bounds__(Block) half_of_bound() {
  if (threadIdx.x < Block / 2) __syncthreads(); // expect: divergent-barrier
}
template <int A, int B> __global__ void __launch_bounds__(A + B) role() {
  if (threadIdx.x >= A) __syncthreads(); // expect: divergent-barrier
}
template <int Block> __global__ void asserted() {
  assert(blockDim.x == Block);
  if (threadIdx.x < Block) __syncthreads();
}

// static_assert is a fact, in the function or in its class.
template <int Block, int Rows> __global__ void __launch_bounds__(Block) related() {
  static_assert(Rows >= Block, "");
  if (threadIdx.x < Rows) __syncthreads();
}
template <int Block, int Rows> __global__ void __launch_bounds__(Block) unrelated() {
  static_assert(Rows > 0, "");
  if (threadIdx.x < Rows) __syncthreads(); // expect: divergent-barrier
}
template <int Lanes> struct Segment {
  static_assert(Lanes == 32 || Lanes == 64, "");
  __device__ void step() { if (threadIdx.x % 32 < Lanes) __syncwarp(); }
};

// A constant is uniform, whatever variables it names.
template <class T> __global__ void constants(T *tiles) {
  auto mine = tiles[threadIdx.x];
  if constexpr (rank(mine) == 2) __syncthreads();
  constexpr int count = size(mine);
  for (int i = 0; i < count; ++i) __syncthreads();
  if (size(mine) > 2) __syncthreads(); // expect: divergent-barrier
}

// Each function with a sync point is read, whoever calls it.
template <class T> struct Walker {
  __device__ Walker() { if (threadIdx.x & 1) __syncthreads(); } // expect: divergent-barrier
  __device__ ~Walker() { if (threadIdx.x & 1) __syncthreads(); } // expect: divergent-barrier
  __device__ void used() { __syncthreads(); }
  __device__ void unused() { if (threadIdx.x & 1) __syncthreads(); } // expect: divergent-barrier
};
template <class T> __device__ void overloaded(T *) { __syncthreads(); }
template <class T> __device__ void overloaded(T) {
  if (threadIdx.x & 1) __syncthreads(); // expect: divergent-barrier
}
template <class T> __global__ void dependent_names(T value) {
  overloaded(value);
  value.each([&](auto) { if (threadIdx.x & 1) __syncthreads(); }); // expect: divergent-barrier
}
template <class T> constexpr void implicitly_device(T) {
  if (threadIdx.x & 1) __syncthreads(); // expect: divergent-barrier
}
template <int N> __device__ void explicit_instance() {
  if (threadIdx.x < N) __syncthreads(); // expect: divergent-barrier
}
template __device__ void explicit_instance<7>();
__device__ void behind_dead_branch() { if (threadIdx.x & 1) __syncthreads(); } // expect: divergent-barrier
template <bool On> __global__ void switched() { if (On) behind_dead_branch(); }
template __global__ void switched<false>();
__global__ void holds_unused_code() {
  struct Local {
    __device__ void step() { if (threadIdx.x & 1) __syncthreads(); } // expect: divergent-barrier
  };
  auto unused = [] { if (threadIdx.x & 1) __syncthreads(); }; // expect: divergent-barrier
}

// A function that has a caller is judged by what that passes.
__device__ void first_threads(unsigned count) { if (threadIdx.x < count) __syncthreads(); }
__device__ void all_threads() { first_threads(blockDim.x); }
