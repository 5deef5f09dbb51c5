// RUN: expect %s -- -nocudainc
// The constructor gives every thread the same total, so the loop is uniform.
#include <cub/block/block_run_length_decode.cuh>
__global__ void k(const int *values, const unsigned *lengths, int *out) {
  using Decode = cub::BlockRunLengthDecode<int, 128, 1, 1>;
  __shared__ Decode::TempStorage storage;
  int value[1] = {values[threadIdx.x]};
  unsigned length[1] = {lengths[threadIdx.x]};
  unsigned total = 0;
  Decode decode(storage, value, length, total);
  for (unsigned at = 0; at < total; at += 128) {
    int item[1];
    decode.RunLengthDecode(item, at);
    out[at + threadIdx.x] = item[0];
    __syncthreads();
  }
}
