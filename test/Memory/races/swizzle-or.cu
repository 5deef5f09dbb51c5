// RUN: expect %s
// The swizzle uses | for ^, so stores within a row collide.
__device__ int swizzle(int row, int col) { return row * 32 + (col | (row & 31)); }

__global__ void transpose(const float *in, float *out) {
  __shared__ float tile[32 * 32];
  for (int row = threadIdx.y; row < 32; row += blockDim.y)
    tile[swizzle(row, threadIdx.x)] = in[row * 32 + threadIdx.x]; // expect: missing-syncwarp
  __syncthreads();
  for (int row = threadIdx.y; row < 32; row += blockDim.y)
    out[row * 32 + threadIdx.x] = tile[swizzle(threadIdx.x, row)];
}

void run(void *a, void *, void *c) { transpose<<<1, dim3(32, 8)>>>((float *)a, (float *)c); }
