// RUN: expect %s
// Reads the column with inline PTX and drops columns past the edge.
__global__ void subtract_first(float *matrix, unsigned limit) {
  __shared__ float tile[1024];
  unsigned id;
  asm("mov.u32 %0, %%tid.x;" : "=r"(id));
  if (id >= limit) return;
  tile[threadIdx.x] = matrix[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads(); // expect: barrier-after-return
  matrix[blockIdx.x * blockDim.x + threadIdx.x] -= tile[0];
}
