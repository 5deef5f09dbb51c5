// RUN: expect %s
// A recurrence stages each step's inputs, and the next step overwrites them while others still read.
template <int Threads, int States, int FixedSteps>
__global__ void __launch_bounds__(Threads, 1) recur(const float *gains, const float *in, int given_steps, float *out) {
  const int steps = FixedSteps == 0 ? given_steps : FixedSteps;
  __shared__ float staged[States];
  float state[States] = {};
#pragma unroll
  for (int s = 0; s < steps; ++s) {
    if (threadIdx.x < States) staged[threadIdx.x] = gains[s * States + threadIdx.x]; // expect: data-race
    __syncthreads();
    float sum = 0;
#pragma unroll
    for (int k = 0; k < States; ++k) sum += state[k] = state[k] / 2 + staged[k] * in[s * Threads + threadIdx.x]; // conflicts
    out[s * Threads + threadIdx.x] = sum;
  }
}

void run(const float *gains, const float *in, int steps, float *out) {
  if (steps == 1) recur<128, 16, 1><<<1, 128>>>(gains, in, steps, out);
  else recur<128, 16, 0><<<1, 128>>>(gains, in, steps, out);
}
