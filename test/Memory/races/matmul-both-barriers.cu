// RUN: expect %s
// Tiled matmul with guarded loads and both barriers.
constexpr int TILE = 16;

__global__ void matmul(const float *A, const float *B, float *C, int n) {
  __shared__ float As[TILE][TILE], Bs[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float acc = 0;
  for (int t = 0; t < n; t += TILE) {
    As[ty][tx] = row < n && t + tx < n ? A[row * n + t + tx] : 0;
    Bs[ty][tx] = col < n && t + ty < n ? B[(t + ty) * n + col] : 0;
    __syncthreads();
    for (int k = 0; k < TILE; ++k)
      acc += As[ty][k] * Bs[k][tx];
    __syncthreads();
  }
  if (row < n && col < n) C[row * n + col] = acc;
}

void run(void *a, void *, void *c) {
  const int n = 40;
  matmul<<<dim3(3, 3), dim3(TILE, TILE)>>>((float *)a, (float *)a + n * n, (float *)c, n);
}
