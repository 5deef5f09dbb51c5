// RUN: expect %s
// Only lane 0 is read, and it is present whenever any lane of its warp is.
__global__ void subtract_first(float *data, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float v = data[i];
  data[i] = v - __shfl_sync(0xffffffffu, v, 0);
}

void run(float *data, unsigned n) { subtract_first<<<(n + 127) / 128, 128>>>(data, n); }
