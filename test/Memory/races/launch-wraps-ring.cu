// RUN: expect %s
// The launch has twice as many threads as the ring has slots.
constexpr unsigned SLOTS = 128;

__global__ void difference(const float *in, float *out) {
  __shared__ float ring[SLOTS];
  unsigned tid = threadIdx.x;
  ring[tid % SLOTS] = in[tid]; // expect: data-race
  __syncthreads();
  out[tid] = ring[(tid + 1) % SLOTS] - in[tid];
}

void run(void *a, void *, void *c) { difference<<<1, 256>>>((float *)a, (float *)c); }
