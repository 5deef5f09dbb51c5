// RUN: expect %s
// Threads past the last row do read empty cells, but never store what they compute from them.
constexpr int Rows = 8, Width = 32;
__global__ void row_norms(const float *in, float *out, int rows) {
  __shared__ float tile[Rows][Width];
  const int row = blockIdx.x * Rows + threadIdx.y;
  if (row < rows) tile[threadIdx.y][threadIdx.x] = in[row * Width + threadIdx.x];
  __syncthreads();
  float squares = 0;
  for (int k = 0; k < Width; ++k) squares += tile[threadIdx.y][k] * tile[threadIdx.y][k];
  if (row < rows) out[row * Width + threadIdx.x] = tile[threadIdx.y][threadIdx.x] * rsqrtf(squares);
}

void run(const float *in, float *out, int rows) {
  row_norms<<<(rows + Rows - 1) / Rows, dim3(Width, Rows)>>>(in, out, rows);
}
