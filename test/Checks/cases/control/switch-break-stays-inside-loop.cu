// RUN: expect %s
// Applies a per-thread opcode at each step and then rotates the values.
__global__ void interpret(const int *ops, float *values, int steps) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  float v = values[t];
  for (int s = 0; s < steps; ++s) {
    switch (ops[s * blockDim.x + t]) {
    case 0: v = -v; [[fallthrough]];
    case 1: v += 1.0f; break;
    case 2: v *= 0.5f; break;
    default: break;
    }
    tile[t] = v;
    __syncthreads();
    v = tile[(t + 1) % blockDim.x];
    __syncthreads();
  }
  values[t] = v;
}
