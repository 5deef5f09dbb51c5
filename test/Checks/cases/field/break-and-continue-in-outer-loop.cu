// RUN: expect %s
// Gives each warp a chosen matrix row while the whole block stages the input vector in chunks.
__global__ void chosen_rows(const int *choice, int choices, const float *rows, const float *x,
                            int chunks, float *out) {
  __shared__ float staged[128];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  for (int round = 0; round < 2; ++round) {
    const int pick = round * 4 + warp;
    if (pick >= choices) break;
    const int row = choice[pick];
    if (row < 0) continue;
    float acc = 0.f;
    for (int c = 0; c < chunks; ++c) {
      staged[threadIdx.x] = x[c * 128 + threadIdx.x];
      __syncthreads(); // expect: divergent-barrier
      for (int k = lane; k < 128; k += 32) acc += rows[(row * chunks + c) * 128 + k] * staged[k];
      __syncthreads();
    }
    atomicAdd(&out[pick], acc);
  }
}

void run(const int *choice, int n, const float *rows, const float *x, int chunks, float *out) {
  chosen_rows<<<1, 128>>>(choice, n, rows, x, chunks, out);
}
