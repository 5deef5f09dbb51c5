// RUN: expect %s
// One warp per row strides over a matrix and sums each row with shuffles.
__global__ void row_sums(const float *in, float *out, unsigned rows, unsigned cols) {
  unsigned gid = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x & 31;
  for (unsigned row = gid >> 5; row < rows; row += (gridDim.x * blockDim.x) >> 5) {
    float v = 0.0f;
    for (unsigned c = lane; c < cols; c += 32) v += in[row * cols + c];
    for (int d = 16; d > 0; d >>= 1) v += __shfl_down_sync(0xffffffffu, v, d);
    if (lane == 0) out[row] = v;
  }
}

void run(const float *in, float *out, unsigned rows, unsigned cols) {
  row_sums<<<4, 128>>>(in, out, rows, cols);
}
