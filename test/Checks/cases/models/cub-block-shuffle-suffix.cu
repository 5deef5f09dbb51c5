// RUN: expect %s
// RUN: env SYNCLINT_CUDA_PATH=none expect %s
// BlockShuffle::Up gives every thread the last thread's last item.
#include <cub/block/block_shuffle.cuh>
__global__ void k(int *data) {
  using Shuffle = cub::BlockShuffle<int, 128>;
  __shared__ Shuffle::TempStorage storage;
  int mine[1] = {data[threadIdx.x]}, previous[1] = {0}, last;
  Shuffle(storage).Up(mine, previous, last);
  if (last > 0)
    __syncthreads();
  data[threadIdx.x] = previous[0];
}
