// RUN: expect %s
// Reads the row with inline PTX and drops rows past the edge.
__global__ void subtract_first(float *matrix, unsigned limit) {
  __shared__ float tile[1024];
  unsigned id;
  asm("mov.u32 %0, %%ctaid.x;" : "=r"(id));
  if (id >= limit) return;
  tile[threadIdx.x] = matrix[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads();
  matrix[blockIdx.x * blockDim.x + threadIdx.x] -= tile[0];
}
