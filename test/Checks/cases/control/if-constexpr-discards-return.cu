// RUN: expect %s
// Reverses tiles, with a bounds check that the build configuration switches off.
constexpr bool kCheckBounds = false;

__global__ void reverse_tiles(const float *in, float *out, unsigned n) {
  __shared__ float tile[1024];
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if constexpr (kCheckBounds) {
    if (i >= n) return;
  }
  tile[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = tile[blockDim.x - 1 - threadIdx.x];
}
