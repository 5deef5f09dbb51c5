// RUN: %check_repair

__global__ void reverse(int *data) {
  __shared__ int tile[128];
  tile[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = tile[127 - threadIdx.x];
}

// The barrier goes outside the branch and the inner loop.
__global__ void stages(const float *in, float *out, int rounds) {
  __shared__ float tile[128];
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {
    tile[threadIdx.x] = in[round * 128 + threadIdx.x];
    __syncthreads();
    if (threadIdx.x % 2 == 0)
      for (int k = 0; k < 128; ++k)
        sum += tile[k];
  }
  out[threadIdx.x] = sum;
}

// One statement reads and writes, so it is split.
__global__ void scan(int *data) {
  __shared__ int sums[128];
  const unsigned i = threadIdx.x;
  sums[i] = data[i];
  __syncthreads();
  for (unsigned d = 1; d < 128; d *= 2) {
    if (i >= d)
      sums[i] += sums[i - d];
    __syncthreads();
  }
  data[i] = sums[i];
}

__global__ void neighbours(int *data) {
  __shared__ int tile[128];
  tile[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = tile[threadIdx.x ^ 1];
}

void run(int *data, float *values, int rounds) {
  reverse<<<1, 128>>>(data);
  stages<<<1, 128>>>(values, values + 4096, rounds);
  scan<<<1, 128>>>(data);
  neighbours<<<1, 128>>>(data);
}
