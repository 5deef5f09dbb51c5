// RUN: expect %s
// A helper scans once per round on one temporary storage. The scan conflicts with itself a round later.
#include <cub/block/block_scan.cuh>

template <int Threads, typename Level> static __device__ int place_valid(const Level *levels, int n, int *places) {
  using Scan = cub::BlockScan<int, Threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage scratch;
  int placed = 0;
  for (int done = 0; done < n; done += Threads) {
    const int k = done + threadIdx.x, valid = k < n && levels[k] > 0;
    int before, batch;
    Scan(scratch).ExclusiveSum(valid, before, batch); // expect: data-race
    if (valid) places[placed + before] = k;
    placed += batch;
  }
  return placed;
}

__global__ void __launch_bounds__(128) decode(const unsigned char *levels, int n, int *places, int *count) {
  const int placed = place_valid<128>(levels, n, places);
  if (threadIdx.x == 0) *count = placed;
}

void run(const unsigned char *levels, int n, int *places, int *count) { decode<<<1, 128>>>(levels, n, places, count); }
