// RUN: expect %s
// Every thread stores the same coefficients before it reads them.
__global__ void polynomial(const float *coefficients, const float *in, float *out, int degree) {
  __shared__ float coef[8];
  for (int k = 0; k <= degree; ++k) coef[k] = coefficients[blockIdx.x * 8 + k];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float y = 0;
  for (int k = degree; k >= 0; --k) y = y * in[i] + coef[k];
  out[i] = y;
}

void run(void *a, void *, void *c) { polynomial<<<2, 128>>>((float *)a, (float *)a + 16, (float *)c, 5); }
