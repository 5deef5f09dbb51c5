// RUN: expect %s
// Leaves when the first index of the block is past the end.
__global__ void subtract_first(float *data, unsigned n) {
  __shared__ float tile[1024];
  unsigned gid = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned first = gid - threadIdx.x;
  if (first >= n) return;
  tile[threadIdx.x] = gid < n ? data[gid] : 0.0f;
  __syncthreads();
  if (gid < n) data[gid] -= tile[0];
}
