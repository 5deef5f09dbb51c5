// RUN: expect %s
// Compacts a tile and drops threads whose output position is past the capacity.
#include <cub/block/block_scan.cuh>

__global__ void compact(const float *in, float *out, int capacity) {
  using Scan = cub::BlockScan<int, 128>;
  __shared__ Scan::TempStorage temp;
  __shared__ float kept[128];
  float v = in[blockIdx.x * 128 + threadIdx.x];
  int keep = v > 0.0f, offset, total;
  Scan(temp).ExclusiveSum(keep, offset, total);
  if (offset >= capacity) return;
  if (keep) kept[offset] = v;
  __syncthreads(); // expect: barrier-after-return
  if ((int)threadIdx.x < min(total, capacity)) out[blockIdx.x * 128 + threadIdx.x] = kept[threadIdx.x];
}

void run(const float *in, float *out, int capacity) { compact<<<8, 128>>>(in, out, capacity); }
