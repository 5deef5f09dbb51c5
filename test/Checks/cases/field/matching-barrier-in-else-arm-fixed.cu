// RUN: expect %s
// Lets the first warp of every bundle turn the bundle's weights into shares, in place.
template <int Bundle> __global__ void to_shares(const float *weights, float *shares) {
  __shared__ float w[8][32];
  const int lane = threadIdx.x, warp = threadIdx.y;
  const int at = (blockIdx.x * 8 + warp) * 32 + lane;
  w[warp][lane] = weights[at];
  __syncthreads();
  if (Bundle > 1) {
    const bool leads = warp % Bundle == 0;
    float sum = 0.f;
    if (leads)
      for (int k = 0; k < Bundle; ++k) sum += w[warp + k][lane];
    __syncthreads();
    if (leads)
      for (int k = 0; k < Bundle; ++k) w[warp + k][lane] /= sum;
  }
  __syncthreads();
  shares[at] = w[warp][lane];
}

void run(const float *w, float *s, int n) { to_shares<4><<<n, dim3(32, 8)>>>(w, s); }
