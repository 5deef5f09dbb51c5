// RUN: expect %s
// A padded transpose reads columns that other warps write as rows.
constexpr int TILE = 32, ROWS = 8;

__global__ void transpose(const float *in, float *out, int width) {
  __shared__ float tile[TILE][TILE + 1];
  int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
  for (int j = 0; j < TILE; j += ROWS)
    tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * width + x]; // conflicts
  x = blockIdx.y * TILE + threadIdx.x;
  y = blockIdx.x * TILE + threadIdx.y;
  for (int j = 0; j < TILE; j += ROWS)
    out[(y + j) * width + x] = tile[threadIdx.x][threadIdx.y + j]; // expect: data-race
}

void run(void *a, void *, void *c) {
  transpose<<<dim3(2, 2), dim3(TILE, ROWS)>>>((float *)a, (float *)c, 64);
}
