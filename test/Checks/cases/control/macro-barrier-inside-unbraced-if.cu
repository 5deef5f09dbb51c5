// RUN: expect %s
// Broadcasts a scale factor with a do-while macro under an unbraced if.
#define PUBLISH(slot, value) do { slot = (value); __syncthreads(); } while (0)

__global__ void scale_rows(float *matrix, const float *factors) {
  __shared__ float factor;
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) PUBLISH(factor, factors[blockIdx.x]); // expect: divergent-barrier
  float v = matrix[i];
  matrix[i] = v * factor;
}
