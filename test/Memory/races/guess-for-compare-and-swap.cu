// RUN: expect %s
// The plain load only guesses what the compare-and-swap will find.
__device__ void raise(float *most, float value) {
  int *bits = reinterpret_cast<int *>(most);
  int seen = *bits, guess;
  do {
    guess = seen;
    seen = atomicCAS(bits, guess, __float_as_int(fmaxf(value, __int_as_float(guess))));
  } while (seen != guess);
}

__global__ void largest(const float *in, float *out) {
  __shared__ float most;
  if (threadIdx.x == 0) most = 0;
  __syncthreads();
  raise(&most, in[threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) *out = most;
}

__global__ void guess_is_kept(int *out) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  int seen = count, guess;
  out[threadIdx.x] = seen;
  do {
    guess = seen;
    seen = atomicCAS(&count, guess, guess + 1); // expect: data-race
  } while (seen != guess);
}
