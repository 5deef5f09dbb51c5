// RUN: expect %s
// Marks one bucket of a private table and blends when the first bucket is marked.
__global__ void blend_first_bucket(const unsigned *keys, float *data) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  int seen[4] = {0, 0, 0, 0};
  seen[keys[t] % 4] = 1;
  tile[t] = data[t];
  if (seen[0]) {
    __syncthreads(); // expect: divergent-barrier
    data[t] += tile[blockDim.x - 1 - t];
  }
}
