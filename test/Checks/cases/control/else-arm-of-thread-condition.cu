// RUN: expect %s
// Pads the halo cells with zero and stages the interior cells for a difference.
__global__ void backward_difference(const float *in, float *out, unsigned halo) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x;
  if (t <= halo) {
    tile[t] = 0.0f;
  } else {
    tile[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads(); // expect: divergent-barrier
    out[blockIdx.x * blockDim.x + t] = tile[t] - tile[t - 1];
  }
}
