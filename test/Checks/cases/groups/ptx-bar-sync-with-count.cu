// RUN: expect %s
// The first half of the block reverses its data behind a named barrier for 128 threads.
__global__ void reverse_and_clear(float *data) {
  __shared__ float tile[128];
  unsigned t = threadIdx.x;
  if (t < 128) {
    tile[t] = data[t];
    asm volatile("bar.sync 1, 128;" ::: "memory");
    data[t] = tile[127 - t];
  } else {
    data[t] = 0.0f;
  }
}

void run(float *data) { reverse_and_clear<<<1, 256>>>(data); }
