// RUN: expect %s
// Each warp copies its rows and waits for them, but then reads the rows of the other warps too.
#include <cuda_pipeline.h>

struct Tile { float4 row[4][32]; };

__device__ __forceinline__ void fetch_own_rows(Tile &tile, const float4 *in) {
  __pipeline_memcpy_async(&tile.row[threadIdx.y][threadIdx.x], in + threadIdx.y * 32 + threadIdx.x, sizeof(float4));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncwarp();
}

__device__ __forceinline__ float column_sum(const Tile &tile) {
  float sum = 0;
  for (int w = 0; w < 4; ++w) sum += tile.row[w][threadIdx.x].x;
  return sum;
}

template <bool Replay> __global__ void step(const float4 *in, float *out) {
  extern __shared__ __align__(16) char bytes[];
  Tile &tile = *reinterpret_cast<Tile *>(bytes);
  fetch_own_rows(tile, in);
  float v = tile.row[threadIdx.y][31 - threadIdx.x].y;
  if constexpr (Replay) {
    __syncthreads();
    v += column_sum(tile);
  }
  out[threadIdx.y * 32 + threadIdx.x] = v;
}

void run(bool replay, const float4 *in, float *out) {
  (replay ? step<true> : step<false>)<<<1, dim3(32, 4), sizeof(Tile)>>>(in, out);
}
