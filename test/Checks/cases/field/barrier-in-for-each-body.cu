// RUN: expect %s
// Finds the maximum of 256 slots with any number of threads, through a for-each template.
template <int Slots, class Body> __device__ void each_slot(Body body) {
  for (int slot = threadIdx.x; slot < Slots; slot += blockDim.x)
    body(slot); // expect: divergent-barrier
}

__global__ void largest(const float *in, float *out) {
  __shared__ float best[256];
  each_slot<256>([&](int slot) { best[slot] = in[blockIdx.x * 256 + slot]; });
  __syncthreads();
  for (int half = 128; half > 0; half /= 2) {
    each_slot<256>([&](int slot) {
      if (slot < half) best[slot] = fmaxf(best[slot], best[slot + half]);
      __syncthreads();
    });
  }
  if (threadIdx.x == 0) out[blockIdx.x] = best[0];
}
