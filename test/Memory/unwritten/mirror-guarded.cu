// RUN: expect %s
// Every thread reaches the barrier, but the spare ones still leave their cells empty.
__global__ void mirror(float *data, unsigned n) {
  __shared__ float tile[256];
  const unsigned i = blockIdx.x * 256 + threadIdx.x;
  const bool active = i < n;
  if (active) tile[threadIdx.x] = data[i];
  __syncthreads();
  if (!active) return;
  data[i] = tile[255 - threadIdx.x]; // expect: uninitialized-shared-read
}

void run(float *data, unsigned n) { mirror<<<(n + 255) / 256, 256>>>(data, n); }
