// RUN: expect %s
// RUN: env SYNCLINT_CUDA_PATH=none expect %s
// A logical warp of 7 lanes needs all 7, and only 4 come.
#include <cub/warp/warp_reduce.cuh>
__global__ void k(int *data) {
  using Reduce = cub::WarpReduce<int, 7>;
  __shared__ Reduce::TempStorage storage;
  if (threadIdx.x < 4)
    data[threadIdx.x] = Reduce(storage).Sum(data[threadIdx.x]); // expect: divergent-warp-sync
}
void launch(int *p) { k<<<1, 32>>>(p); }
