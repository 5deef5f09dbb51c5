// RUN: expect %s
// A portable staging function leaves early on the host and pads on the device.
__host__ __device__ inline void stage(float *tile, const float *in, unsigned i, unsigned n) {
#ifndef __CUDA_ARCH__
  if (i >= n) return;
#endif
  tile[i] = i < n ? in[i] : 0.0f;
#ifdef __CUDA_ARCH__
  __syncthreads();
#endif
}

__global__ void reverse(const float *in, float *out, unsigned n) {
  __shared__ float tile[1024];
  stage(tile, in, threadIdx.x, n);
  out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}
