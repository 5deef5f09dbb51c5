// RUN: expect %s
// One tile loader is called first with a block index and then with a thread index.
__device__ void load_if_inside(float *tile, const float *in, unsigned key, unsigned limit) {
  if (key >= limit) return;
  tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads(); // expect: divergent-barrier
}

__global__ void add_tiles(const float *a, const float *b, float *out, unsigned rows, unsigned cols) {
  __shared__ float left[1024], right[1024];
  load_if_inside(left, a, blockIdx.x, rows);
  load_if_inside(right, b, threadIdx.x, cols);
  if (blockIdx.x < rows && threadIdx.x < cols)
    out[blockIdx.x * cols + threadIdx.x] = left[0] + right[threadIdx.x / 2];
}
