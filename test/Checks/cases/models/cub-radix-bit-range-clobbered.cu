// RUN: expect %s -- -nocudainc
// BlockRadixSort takes its bit range by value, so the loop is uniform.
#include <cub/block/block_radix_sort.cuh>
__global__ void k(unsigned *data) {
  using Sort = cub::BlockRadixSort<unsigned, 128, 1>;
  __shared__ Sort::TempStorage storage;
  unsigned keys[1] = {data[threadIdx.x]};
  for (int bit = 0; bit < 32; bit += 8) {
    Sort(storage).Sort(keys, bit, bit + 8);
    __syncthreads();
  }
  data[threadIdx.x] = keys[0];
}
