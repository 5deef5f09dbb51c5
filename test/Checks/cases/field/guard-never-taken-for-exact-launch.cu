// RUN: expect %s
// Reverses tiles behind a bounds guard that cannot fire, since the grid covers the data exactly.
constexpr int kBlock = 96;
constexpr int kTotal = 40 * kBlock;

static __global__ void reverse_tiles(float *data) {
  __shared__ float tile[kBlock];
  const int at = blockIdx.x * kBlock + threadIdx.x;
  if (at >= kTotal) return;
  tile[threadIdx.x] = data[at];
  __syncthreads();
  data[at] = tile[kBlock - 1 - threadIdx.x];
}

void run(float *data) { reverse_tiles<<<kTotal / kBlock, kBlock>>>(data); }
