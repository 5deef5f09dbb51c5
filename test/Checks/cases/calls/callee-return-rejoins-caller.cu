// RUN: expect %s
// Loads through a function that bails out past the end, then reverses the tile.
__device__ void load_one(float *tile, const float *in, unsigned i, unsigned n) {
  tile[threadIdx.x] = 0.0f;
  if (i >= n) return;
  tile[threadIdx.x] = in[i];
}

__global__ void reverse_tiles(const float *in, float *out, unsigned n) {
  __shared__ float tile[1024];
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  load_one(tile, in, i, n);
  __syncthreads();
  out[i] = tile[blockDim.x - 1 - threadIdx.x];
}
