// RUN: expect %s
// Passes each of a thread's four values to its neighbour through shared memory.
__global__ void pass_along(const float *in, float *out) {
  __shared__ float slot[1024];
  unsigned t = threadIdx.x;
  float items[4] = {in[4 * t], in[4 * t + 1], in[4 * t + 2], in[4 * t + 3]};
  float acc = 0.0f;
  for (float item : items) {
    slot[t] = item;
    __syncthreads();
    acc += slot[(t + 1) % blockDim.x];
    __syncthreads();
  }
  out[t] = acc;
}
