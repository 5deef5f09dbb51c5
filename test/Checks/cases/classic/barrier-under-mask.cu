// RUN: expect %s
// Masked pixels publish their value and then blend it with a neighbour's.
__global__ void blend(const unsigned char *mask, float *image, int width) {
  __shared__ float tile[16][16];
  const int at = (blockIdx.y * 16 + threadIdx.y) * width + blockIdx.x * 16 + threadIdx.x;
  tile[threadIdx.y][threadIdx.x] = 0.f;
  if (mask[at] != 0) {
    const float mine = image[at];
    tile[threadIdx.y][threadIdx.x] = mine;
    __syncthreads(); // expect: divergent-barrier
    image[at] = 0.5f * (mine + tile[threadIdx.y][threadIdx.x ^ 1]);
  }
}
