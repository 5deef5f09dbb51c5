// RUN: expect %s
// Compacts a tile and leaves early when the block-wide count of kept items is zero.
#include <cub/block/block_scan.cuh>

__global__ void compact(const float *in, float *out) {
  using Scan = cub::BlockScan<int, 128>;
  __shared__ Scan::TempStorage temp;
  __shared__ float kept[128];
  float v = in[blockIdx.x * 128 + threadIdx.x];
  int keep = v > 0.0f, offset, total;
  Scan(temp).ExclusiveSum(keep, offset, total);
  if (total == 0) return;
  if (keep) kept[offset] = v;
  __syncthreads();
  if ((int)threadIdx.x < total) out[blockIdx.x * 128 + threadIdx.x] = kept[threadIdx.x];
}

void run(const float *in, float *out) { compact<<<8, 128>>>(in, out); }
