// RUN: expect %s
// Walks 1024 values in strides of a 256-thread block.
__global__ void subtract_leader(float *data) {
  __shared__ float leader;
  for (unsigned i = threadIdx.x; i < 1024; i += blockDim.x) {
    if (threadIdx.x == 0) leader = data[i];
    __syncthreads();
    data[i] -= leader;
    __syncthreads();
  }
}

void run(float *data) { subtract_leader<<<1, 256>>>(data); }
