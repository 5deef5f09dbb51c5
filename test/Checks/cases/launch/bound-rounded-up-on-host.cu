// RUN: expect %s
// The host pads the length to a multiple of the block size before the launch.
__global__ void subtract_first(float *data, unsigned n) {
  __shared__ float tile[256];
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  tile[threadIdx.x] = data[i];
  __syncthreads();
  data[i] -= tile[0];
}

void run(float *padded_data, unsigned count) {
  unsigned padded = (count + 255) / 256 * 256;
  subtract_first<<<padded / 256, 256>>>(padded_data, padded);
}
