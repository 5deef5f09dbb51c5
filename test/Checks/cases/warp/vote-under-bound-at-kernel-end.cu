// RUN: expect %s
// Lanes past the end skip the vote and leave, so nobody waits for them.
__global__ void count_positive(const float *in, unsigned *count, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    unsigned positive = __ballot_sync(0xffffffffu, in[i] > 0.f);
    if (threadIdx.x % 32 == 0) atomicAdd(count, __popc(positive));
  }
}

void run(const float *in, unsigned *count, unsigned n) { count_positive<<<(n + 127) / 128, 128>>>(in, count, n); }
