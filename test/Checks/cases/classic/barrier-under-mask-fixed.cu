// RUN: expect %s
// Masked pixels publish their value and then blend it with a neighbour's, in two phases.
__global__ void blend(const unsigned char *mask, float *image, int width) {
  __shared__ float tile[16][16];
  const int at = (blockIdx.y * 16 + threadIdx.y) * width + blockIdx.x * 16 + threadIdx.x;
  const bool masked = mask[at] != 0;
  const float mine = masked ? image[at] : 0.f;
  tile[threadIdx.y][threadIdx.x] = mine;
  __syncthreads();
  if (masked) image[at] = 0.5f * (mine + tile[threadIdx.y][threadIdx.x ^ 1]);
}
