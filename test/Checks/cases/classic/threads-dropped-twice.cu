// RUN: expect %s
// Takes second differences, dropping the spare threads and then one more.
__global__ void second_difference(float *data, unsigned count) {
  __shared__ float values[1024], steps[1024];
  const unsigned t = threadIdx.x;
  if (t >= count) return;
  values[t] = data[t];
  __syncthreads(); // expect: barrier-after-return
  if (t == count - 1) return;
  steps[t] = values[t + 1] - values[t];
  __syncthreads(); // expect: barrier-after-return
  if (t > 0) data[t] = steps[t] - steps[t - 1];
}
