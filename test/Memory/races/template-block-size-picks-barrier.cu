// RUN: expect %s
// Each instantiation uses the narrowest barrier that covers its block.
template <int BLOCK> __device__ void sync() {
  if constexpr (BLOCK > 32) __syncthreads();
  else __syncwarp();
}

template <int BLOCK> __global__ void reverse(const float *in, float *out) {
  __shared__ float s[BLOCK];
  s[threadIdx.x] = in[threadIdx.x];
  sync<BLOCK>();
  out[threadIdx.x] = s[BLOCK - 1 - threadIdx.x];
}

void run(void *a, void *, void *c) {
  reverse<32><<<1, 32>>>((float *)a, (float *)c);
  reverse<64><<<1, 64>>>((float *)a, (float *)c);
  reverse<256><<<1, 256>>>((float *)a, (float *)c);
}
