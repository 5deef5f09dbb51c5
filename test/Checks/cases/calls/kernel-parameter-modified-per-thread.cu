// RUN: expect %s
// Rebases the pointer and count parameters onto the thread before looping on the count.
__global__ void subtract_leader(float *data, int count) {
  __shared__ float tile[1024];
  data += threadIdx.x;
  count -= (int)threadIdx.x;
  for (; count > 0; count -= (int)blockDim.x, data += blockDim.x) {
    tile[threadIdx.x] = *data;
    __syncthreads(); // expect: divergent-barrier
    *data -= tile[0];
    __syncthreads();
  }
}
