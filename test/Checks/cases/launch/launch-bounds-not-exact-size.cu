// RUN: expect %s
// Walks 1024 values in block strides, with any block size up to 256.
__global__ void __launch_bounds__(256) subtract_leader(float *data) {
  __shared__ float leader;
  for (unsigned i = threadIdx.x; i < 1024; i += blockDim.x) {
    if (threadIdx.x == 0) leader = data[i];
    __syncthreads(); // expect: divergent-barrier
    data[i] -= leader;
    __syncthreads();
  }
}
