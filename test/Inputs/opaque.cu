__device__ int elsewhere();
__global__ void opaque() {
  if (elsewhere())
    __syncthreads();
}
