__global__ void bug(int *out) {
  if (threadIdx.x < 7)
    __syncthreads();
  out[threadIdx.x] = 1;
}
