// RUN: expect %s
// Copies the built-in indices into dim3 values and passes them to a range test.
__device__ bool outside(dim3 block, dim3 thread, unsigned width) {
  return block.x * blockDim.x + thread.x >= width;
}

__global__ void subtract_first(float *data, unsigned width) {
  __shared__ float tile[1024];
  dim3 b = blockIdx, t = threadIdx;
  if (outside(b, t, width)) return;
  tile[t.x] = data[b.x * blockDim.x + t.x];
  __syncthreads(); // expect: barrier-after-return
  data[b.x * blockDim.x + t.x] -= tile[0];
}
