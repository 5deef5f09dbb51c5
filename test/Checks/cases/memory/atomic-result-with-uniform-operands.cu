// RUN: expect %s
// Whichever thread wins a compare-and-swap loads the block's scale factor.
__global__ void scale_rows(float *matrix, const float *factors) {
  __shared__ int claimed;
  __shared__ float factor;
  if (threadIdx.x == 0) claimed = 0;
  __syncthreads();
  if (atomicCAS(&claimed, 0, 1) == 0) {
    factor = factors[blockIdx.x];
    __syncthreads(); // expect: divergent-barrier
    matrix[blockIdx.x] *= factor;
  }
}
