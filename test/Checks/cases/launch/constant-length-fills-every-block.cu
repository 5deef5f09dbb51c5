// RUN: expect %s
// Launches 256-thread blocks over a fixed length of 5120.
__global__ void subtract_first(float *data, unsigned n) {
  __shared__ float tile[256];
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  tile[threadIdx.x] = data[i];
  __syncthreads();
  data[i] -= tile[0];
}

void run(float *data) {
  constexpr unsigned kCount = 5120;
  subtract_first<<<(kCount + 255) / 256, 256>>>(data, kCount);
}
