// RUN: expect %s
// A lambda leaves early for out-of-range indices, and the kernel then reverses the tile.
__global__ void reverse_tiles(const float *in, float *out, unsigned n) {
  __shared__ float tile[1024];
  auto load = [&](unsigned i) {
    if (i >= n) return 0.0f;
    return in[i];
  };
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = load(i);
  __syncthreads();
  out[i] = tile[blockDim.x - 1 - threadIdx.x];
}
