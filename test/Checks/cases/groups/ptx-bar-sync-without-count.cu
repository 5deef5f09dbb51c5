// RUN: expect %s
// The first half of the block reverses its data behind a PTX barrier with no thread count.
__global__ void reverse_and_clear(float *data) {
  __shared__ float tile[128];
  unsigned t = threadIdx.x;
  if (t < 128) {
    tile[t] = data[t];
    asm volatile("bar.sync 0;" ::: "memory"); // expect: divergent-barrier
    data[t] = tile[127 - t];
  } else {
    data[t] = 0.0f;
  }
}

void run(float *data) { reverse_and_clear<<<1, 256>>>(data); }
