// RUN: expect %s
// Strides over a whole number of tiles, whatever the block size.
__global__ void mirror_tiles(float *data, int tiles) {
  __shared__ float tile[1024];
  const int width = blockDim.x;
  for (int i = threadIdx.x; i < tiles * width; i += width) {
    tile[threadIdx.x] = data[i];
    __syncthreads();
    data[i] = tile[width - 1 - threadIdx.x];
    __syncthreads();
  }
}
