// RUN: expect %s
// The host rounds the grid up and passes the length unpadded.
__global__ void subtract_first(float *data, unsigned n) {
  __shared__ float tile[256];
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  tile[threadIdx.x] = data[i];
  __syncthreads(); // expect: barrier-after-return
  data[i] -= tile[0];
}

void run(float *data, unsigned count) {
  unsigned padded = (count + 255) / 256 * 256;
  subtract_first<<<padded / 256, 256>>>(data, count);
}
