// RUN: expect %s
// Out-of-range threads leave and the rest compute a block prefix sum.
#include <cub/block/block_scan.cuh>

__global__ void block_offsets(const int *in, int *out, unsigned n) {
  using Scan = cub::BlockScan<int, 128>;
  __shared__ Scan::TempStorage temp;
  unsigned i = blockIdx.x * 128 + threadIdx.x;
  if (i >= n) return;
  int offset;
  Scan(temp).ExclusiveSum(in[i], offset); // expect: barrier-after-return
  out[i] = offset;
}

void run(const int *in, int *out, unsigned n) { block_offsets<<<(n + 127) / 128, 128>>>(in, out, n); }
