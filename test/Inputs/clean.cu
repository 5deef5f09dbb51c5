__global__ void clean(int *out) {
  out[threadIdx.x] = 1;
  __syncthreads();
}
