// RUN: expect %s
// A vote stands where __syncwarp() should, and votes do not order memory.
__global__ void rotate_rows(const float *in, float *out, int rows) {
  __shared__ float slices[4][32];
  int lane = threadIdx.x & 31, warp = threadIdx.x >> 5;
  float *mine = slices[warp];
  for (int row = warp; row < rows; row += 4) {
    float x = in[row * 32 + lane];
    mine[lane] = x; // conflicts
    float sign = __any_sync(0xffffffff, x < -0.99f) ? -1 : 1;
    out[row * 32 + lane] = sign * mine[(lane + 1) & 31]; // expect: missing-syncwarp
    __syncwarp();
  }
}

void run(void *a, void *, void *c) { rotate_rows<<<1, 128>>>((float *)a, (float *)c, 12); }
