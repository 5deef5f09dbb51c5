// RUN: expect %s
// Takes second differences, guarding each phase and no barrier.
__global__ void second_difference(float *data, unsigned count) {
  __shared__ float values[1024], steps[1024];
  const unsigned t = threadIdx.x;
  if (t < count) values[t] = data[t];
  __syncthreads();
  if (t + 1 < count) steps[t] = values[t + 1] - values[t];
  __syncthreads();
  if (t > 0 && t + 1 < count) data[t] = steps[t] - steps[t - 1];
}
