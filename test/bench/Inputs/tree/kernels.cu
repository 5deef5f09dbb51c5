#include "helpers.cuh"

// __global__ void in_a_comment() {}
#if 0
__global__ void left_out() {}
#endif
__device__ int table[] = {1, 2};
const char *text = "__global__ void in_a_string() {}";

__global__ void __launch_bounds__(64) fill(int *out) {
#ifdef __CUDA_ARCH__
  Cell<int> cell(twice(table[0]));
  cell += 1;
  out[threadIdx.x] = cell.value;
#else
  out[0] = 0;
#endif
}

#ifdef WITH_EXTRA
template <int N> __global__ void extra(int *out) { *out = N; }
#endif
