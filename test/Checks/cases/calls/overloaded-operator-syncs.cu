// RUN: expect %s
// Threads with a positive sample push it through a stream-like shared exchange.
struct Exchange {
  float *slots;
  __device__ Exchange &operator<<(float v) {
    slots[threadIdx.x] = v;
    __syncthreads();
    return *this;
  }
};

__global__ void publish_positive(const float *in, float *out) {
  __shared__ float slots[1024];
  Exchange exchange{slots};
  float v = in[threadIdx.x];
  slots[threadIdx.x] = 0.0f;
  if (v > 0.0f)
    exchange << v; // expect: divergent-barrier
  out[threadIdx.x] = slots[blockDim.x - 1 - threadIdx.x];
}
