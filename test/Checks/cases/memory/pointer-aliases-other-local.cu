// RUN: expect %s
// Reads the round count through one pointer and adds a per-thread gain through another.
__global__ void run_rounds(const int *extra, int *state, int base) {
  int rounds = base, gain = 1;
  int *limit = &rounds;
  int *adjust = &gain;
  *adjust += extra[threadIdx.x];
  for (int r = 0; r < *limit; ++r) {
    state[threadIdx.x] += gain;
    __syncthreads();
  }
}
