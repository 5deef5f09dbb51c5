// RUN: expect %s
// Tile k + 1 is fetched after the barrier that ends the reads of tile k - 1.
__global__ void attract(const float *mass, float *out, int tiles) {
  __shared__ float tile[2][64];
  int tid = threadIdx.x;
  float acc = 0;
  tile[0][tid] = mass[tid];
  for (int k = 0; k < tiles; ++k) {
    __syncthreads();
    if (k + 1 < tiles) tile[(k + 1) % 2][tid] = mass[(k + 1) * 64 + tid];
    for (int j = 0; j < 64; ++j)
      acc += tile[k % 2][j] / (1 + tid + j);
  }
  out[tid] = acc;
}

void run(void *a, void *, void *c) { attract<<<1, 64>>>((float *)a, (float *)c, 5); }
