// RUN: expect %s
// The launch has no spare threads, so the guard leaves no cell empty.
__global__ void mirror(float *data, unsigned n) {
  __shared__ float tile[256];
  const unsigned i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) tile[threadIdx.x] = data[i];
  __syncthreads();
  if (i < n) data[i] = tile[255 - threadIdx.x];
}

void run(float *data, unsigned blocks) { mirror<<<blocks, 256>>>(data, blocks * 256); }
