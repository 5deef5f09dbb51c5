// RUN: expect %s
// A portable worker number is zero on the host and the thread index on the device.
__host__ __device__ inline unsigned worker() {
#ifdef __CUDA_ARCH__
  return threadIdx.x;
#else
  return 0;
#endif
}

__global__ void subtract_first(float *data, unsigned n) {
  __shared__ float tile[1024];
  if (worker() < n) {
    tile[worker()] = data[worker()];
    __syncthreads(); // expect: divergent-barrier
    data[worker()] -= tile[0];
  }
}
