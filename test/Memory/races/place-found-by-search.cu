// RUN: expect %s
// Whether two threads find one place rests on the table, so it is no witness.
__global__ void place(const int *bounds, int *out) {
  __shared__ int owner[8];
  int at = 0;
  for (int k = 0; k < 7; ++k) at = int(threadIdx.x) < bounds[k] ? at : k + 1;
  owner[at] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = owner[at];
}

void run(const int *bounds, int *out) { place<<<1, 8>>>(bounds, out); }
