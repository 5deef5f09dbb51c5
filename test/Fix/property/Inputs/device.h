// What the kernels use, as synclint sees it.

using In = const unsigned *;
using Out = unsigned *;
struct Pair {
  unsigned a, b;
};

__device__ unsigned notes[1024];
__device__ inline unsigned note(unsigned value) {
  return notes[threadIdx.x] = value;
}
__device__ inline Pair pairOf(unsigned value) { return {value, note(value)}; }
