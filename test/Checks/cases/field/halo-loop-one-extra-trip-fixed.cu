// RUN: expect %s
// Writes the 65 differences around a tile of 64 values, so the loop runs one past the block size.
constexpr int kWidth = 64;

__global__ void edges(const float *in, float *out) {
  __shared__ float tile[kWidth];
  tile[threadIdx.x] = in[blockIdx.x * kWidth + threadIdx.x];
  __syncthreads();
  for (int e = threadIdx.x; e < kWidth + 1; e += blockDim.x) {
    const float after = e < kWidth ? tile[e] : 0.f;
    const float before = e > 0 ? tile[e - 1] : 0.f;
    out[blockIdx.x * (kWidth + 1) + e] = after - before;
  }
}

void run(const float *in, float *out, int n) { edges<<<n, kWidth>>>(in, out); }
