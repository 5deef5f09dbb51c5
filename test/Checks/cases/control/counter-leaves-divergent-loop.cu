// RUN: expect %s
// Counts the halvings a sample needs and blends when there were at least two.
__global__ void normalise(const unsigned *in, unsigned *out) {
  __shared__ unsigned tile[1024];
  unsigned t = threadIdx.x, v = in[t];
  int shifts = 0;
  while ((v >> shifts) > 1)
    ++shifts;
  tile[t] = v >> shifts;
  if (shifts >= 2) {
    __syncthreads(); // expect: divergent-barrier
    v += tile[blockDim.x - 1 - t];
  }
  out[t] = v;
}
