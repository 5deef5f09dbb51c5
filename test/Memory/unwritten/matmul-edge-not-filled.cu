// RUN: expect %s
// For a size below one tile, the products take in cells that nobody loaded.
constexpr int Tile = 16;
__global__ void multiply(const float *a, const float *b, float *c, int n) {
  __shared__ float left[Tile][Tile], right[Tile][Tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * Tile + y, col = blockIdx.x * Tile + x;
  float sum = 0;
  for (int base = 0; base < n; base += Tile) {
    if (row < n && base + x < n) left[y][x] = a[row * n + base + x];
    if (col < n && base + y < n) right[y][x] = b[(base + y) * n + col];
    __syncthreads();
    for (int k = 0; k < Tile; ++k) sum += left[y][k] * right[k][x]; // expect: uninitialized-shared-read
    __syncthreads();
  }
  if (row < n && col < n) c[row * n + col] = sum;
}

void run(const float *a, const float *b, float *c, int n) {
  const int tiles = (n + Tile - 1) / Tile;
  multiply<<<dim3(tiles, tiles), dim3(Tile, Tile)>>>(a, b, c, n);
}
