// RUN: expect %s
// Finds the range of an array with two CUB reductions that are told how many threads hold data.
#include <cub/block/block_reduce.cuh>

struct Lower { __device__ int operator()(int a, int b) const { return min(a, b); } };
struct Higher { __device__ int operator()(int a, int b) const { return max(a, b); } };

__global__ void value_range(const int *values, int count, int *range) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage scratch;
  const int first = blockIdx.x * 128;
  const int filled = min(count - first, 128);
  const int at = first + threadIdx.x;
  const int v = at < count ? values[at] : 0;
  const int low = Reduce(scratch).Reduce(v, Lower{}, filled);
  __syncthreads();
  const int high = Reduce(scratch).Reduce(v, Higher{}, filled);
  if (threadIdx.x == 0) {
    atomicMin(&range[0], low);
    atomicMax(&range[1], high);
  }
}

void run(const int *v, int n, int *range) { value_range<<<(n + 127) / 128, 128>>>(v, n, range); }
