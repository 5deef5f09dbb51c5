// RUN: expect %s
// Flips a tile with a constant block shape of rows by columns.
constexpr unsigned kCols = 32, kRows = 8;

__global__ void flip_tile(float *image) {
  __shared__ float tile[kRows][kCols];
  if (threadIdx.x >= kCols || threadIdx.y >= kRows) return;
  tile[threadIdx.y][threadIdx.x] = image[threadIdx.y * kCols + threadIdx.x];
  __syncthreads(); // expect: barrier-after-return
  image[threadIdx.y * kCols + threadIdx.x] = tile[kRows - 1 - threadIdx.y][threadIdx.x];
}

void run(float *image) {
  constexpr dim3 block(kRows, kCols);
  flip_tile<<<1, block>>>(image);
}
