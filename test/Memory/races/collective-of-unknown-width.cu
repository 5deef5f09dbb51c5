// RUN: expect %s
// In a template that nothing instantiates, a collective still holds its block together.
#include <cub/block/block_reduce.cuh>

template <unsigned Threads, class T> __global__ void once(const T *in, T *out) {
  using Reduce = cub::BlockReduce<T, Threads>;
  __shared__ typename Reduce::TempStorage storage;
  const T sum = Reduce(storage).Sum(in[threadIdx.x]);
  if (threadIdx.x == 0) *out = sum;
}

template <unsigned Threads, class T> __global__ void twice(const T *in, T *out) {
  using Reduce = cub::BlockReduce<T, Threads>;
  __shared__ typename Reduce::TempStorage storage;
  const T first = Reduce(storage).Sum(in[threadIdx.x]);
  const T second = Reduce(storage).Sum(in[Threads + threadIdx.x]); // expect: data-race
  if (threadIdx.x == 0) *out = first + second;
}
