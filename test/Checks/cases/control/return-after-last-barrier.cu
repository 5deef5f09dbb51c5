// RUN: expect %s
// Stages a padded tile and lets out-of-range threads leave before the store.
__global__ void pair_sum(const float *in, float *out, unsigned n) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  tile[t] = i < n ? in[i] : 0.0f;
  __syncthreads();
  if (i >= n)
    return;
  out[i] = tile[t] + tile[(t + 1) % blockDim.x];
}
