// RUN: expect %s
// The right halo is stored after the barrier.
constexpr int BLOCK = 128, R = 3;

__global__ void stencil(const float *in, float *out) {
  __shared__ float tile[BLOCK + 2 * R];
  int tid = threadIdx.x, i = blockIdx.x * BLOCK + tid + R;
  tile[tid + R] = in[i];
  if (tid < R) tile[tid] = in[i - R];
  __syncthreads();
  if (tid < R) tile[tid + R + BLOCK] = in[i + BLOCK]; // conflicts
  float sum = 0;
  for (int d = -R; d <= R; ++d)
    sum += tile[tid + R + d]; // expect: data-race
  out[i] = sum;
}

void run(void *a, void *, void *c) { stencil<<<2, BLOCK>>>((float *)a, (float *)c); }
